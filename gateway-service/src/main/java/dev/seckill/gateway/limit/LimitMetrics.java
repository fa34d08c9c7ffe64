package dev.seckill.gateway.limit;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.springframework.stereotype.Component;

/** Counts the requests other than claims that a limit has refused. */
@Component
class LimitMetrics {
    private final Meter.MeterProvider<Counter> refused;

    LimitMetrics(MeterRegistry meters) {
        this.refused = Counter.builder("seckill.requests.refused")
                .description("Requests other than claims, by the limit that refused them.")
                .withRegistry(meters);
        for (Lane lane : Lane.values()) {
            List.of(BuyerRateLimiter.NAME, ProxyConcurrencyLimiter.NAME, LargePageLimiter.NAME)
                    .forEach(limit -> refused.withTags("lane", lane.label(), "limit", limit));
        }
    }

    ProblemException refuse(Lane lane, String limit, Problem problem) {
        refused.withTags("lane", lane.label(), "limit", limit).increment();
        return problem.toException();
    }
}
