package dev.seckill.kafka;

import com.google.common.collect.Maps;
import java.util.Map;
import org.aopalliance.intercept.MethodInterceptor;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.kafka.core.ConsumerPostProcessor;

/**
 * Takes the leader's epoch out of the offsets that a consumer commits, which Spring Kafka has no setting for.
 *
 * <p>A Kafka that has lost its data counts its epochs from 0 again. A consumer that then commits an epoch from before the loss takes
 * all news of that partition for outdated, and never reads it again.
 */
final class LeaderEpochRemover<K, V> implements ConsumerPostProcessor<K, V> {

    @Override
    @SuppressWarnings("unchecked") // The proxy has all of the consumer's interfaces.
    public Consumer<K, V> apply(Consumer<K, V> consumer) {
        ProxyFactory proxy = new ProxyFactory(consumer);
        proxy.addAdvice((MethodInterceptor) call -> {
            var arguments = call.getArguments();
            if (call.getMethod().getName().startsWith("commit")
                    && arguments.length > 0
                    && arguments[0] instanceof Map<?, ?> offsets) {
                arguments[0] = Maps.transformValues(
                        offsets, offset -> new OffsetAndMetadata(((OffsetAndMetadata) offset).offset()));
            }
            return call.proceed();
        });
        return (Consumer<K, V>) proxy.getProxy();
    }
}
