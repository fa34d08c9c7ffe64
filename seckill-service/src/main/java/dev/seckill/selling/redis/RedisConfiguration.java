package dev.seckill.selling.redis;

import dev.seckill.common.redis.RedisFailoverHandler;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.protocol.CommandHandler;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.handler.flush.FlushConsolidationHandler;
import java.time.Duration;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.connection.ReactiveRedisConnectionFactory;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.data.redis.serializer.RedisSerializationContext;

/**
 * Configures Lettuce, which by default queues commands without bound during an outage and resends them on reconnecting.
 */
@Configuration(proxyBeanMethods = false)
class RedisConfiguration {
    private static final int COMMANDS_IN_FLIGHT_MAX = 32_768;

    /** Replaces Boot's template, which would build a proxy of the connection for every command. */
    @Bean
    ReactiveStringRedisTemplate reactiveStringRedisTemplate(ReactiveRedisConnectionFactory connections) {
        return new ReactiveStringRedisTemplate(connections, RedisSerializationContext.string(), true);
    }

    @Bean
    LettuceClientOptionsBuilderCustomizer neverQueueNorReplay() {
        return options -> options.replayFilter(command -> true)
                .requestQueueSize(COMMANDS_IN_FLIGHT_MAX)
                .disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS);
    }

    /**
     * Sends commands that are ready at the same time in one packet, so that they share one of Redis's writes to disk.
     */
    @Bean
    ClientResourcesBuilderCustomizer sendTogetherAndFollowFailovers() {
        return resources -> resources.nettyCustomizer(new NettyCustomizer() {
            @Override
            public void afterChannelInitialized(Channel channel) {
                channel.pipeline().addFirst(new FlushConsolidationHandler(256, true));
                String decoder =
                        channel.pipeline().context(CommandHandler.class).name();
                channel.pipeline().addBefore(decoder, null, new RedisFailoverHandler());
            }
        });
    }

    @Bean
    ClientResourcesBuilderCustomizer reconnectSoon() {
        return resources -> resources.reconnectDelay(Delay.constant(Duration.ofMillis(250)));
    }
}
