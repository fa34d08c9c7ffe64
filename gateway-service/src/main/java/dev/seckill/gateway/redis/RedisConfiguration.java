package dev.seckill.gateway.redis;

import dev.seckill.common.redis.RedisFailoverHandler;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.protocol.CommandHandler;
import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import java.time.Duration;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** By default, Lettuce queues commands without bound during an outage, and waits up to 30 s between attempts to reconnect. */
@Configuration(proxyBeanMethods = false)
class RedisConfiguration {
    @Bean
    LettuceClientOptionsBuilderCustomizer failWhileDisconnected() {
        return options ->
                options.requestQueueSize(8192).disconnectedBehavior(ClientOptions.DisconnectedBehavior.REJECT_COMMANDS);
    }

    @Bean
    ClientResourcesBuilderCustomizer reconnectSoon() {
        return resources -> resources.reconnectDelay(Delay.constant(Duration.ofMillis(250)));
    }

    @Bean
    ClientResourcesBuilderCustomizer followFailovers() {
        return resources -> resources.nettyCustomizer(new NettyCustomizer() {
            @Override
            public void afterChannelInitialized(Channel channel) {
                String decoder =
                        channel.pipeline().context(CommandHandler.class).name();
                channel.pipeline().addBefore(decoder, null, new RedisFailoverHandler());
            }
        });
    }
}
