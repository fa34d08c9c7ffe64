package dev.seckill.selling.redis;

import io.lettuce.core.ClientOptions;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Left alone, Lettuce queues without bound while Redis is away, and sends old commands again when it is back. */
@Configuration(proxyBeanMethods = false)
class RedisLimits {
    private static final int COMMANDS_IN_FLIGHT_MAX = 32_768;

    @Bean
    LettuceClientOptionsBuilderCustomizer neverQueueNorReplay() {
        return options -> options.replayFilter(command -> true)
                .requestQueueSize(COMMANDS_IN_FLIGHT_MAX)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS);
    }

    /** Commands that are ready together leave in one packet, and so share one of Redis's writes to disk. */
    @Bean
    ClientResourcesBuilderCustomizer sendTogether() {
        return resources -> resources.nettyCustomizer(new NettyCustomizer() {
            @Override
            public void afterChannelInitialized(Channel channel) {
                channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
            }
        });
    }

    @Bean
    ClientResourcesBuilderCustomizer reconnectSoon() {
        return resources -> resources.reconnectDelay(Delay.constant(Duration.ofMillis(250)));
    }
}
