package dev.seckill.common.scheduling;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.aopalliance.intercept.MethodInterceptor;
import org.springframework.aop.framework.ProxyFactory;

/**
 * Lets a service take the leader's epoch out of the offsets that it commits to Kafka, which Spring Kafka has no setting for.
 *
 * <p>A Kafka that has lost its data counts its epochs from 0 again. A consumer that then commits an epoch from before the loss takes
 * all news of that partition for outdated, and never reads it again.
 */
public final class OffsetCommits {

    private OffsetCommits() {}

    /** Returns a consumer that changes each offset before it commits it. The types are Kafka's, which this module does not have. */
    @SuppressWarnings("unchecked") // The proxy has all of the consumer's interfaces.
    public static <C, O> C changing(C consumer, Class<O> offsetType, UnaryOperator<O> change) {
        ProxyFactory proxy = new ProxyFactory(consumer);
        proxy.addAdvice((MethodInterceptor) call -> {
            var arguments = call.getArguments();
            if (call.getMethod().getName().startsWith("commit")
                    && arguments.length > 0
                    && arguments[0] instanceof Map<?, ?> offsets) {
                arguments[0] = Maps.transformValues(offsets, offset -> change.apply(offsetType.cast(offset)));
            }
            return call.proceed();
        });
        return (C) proxy.getProxy();
    }
}
