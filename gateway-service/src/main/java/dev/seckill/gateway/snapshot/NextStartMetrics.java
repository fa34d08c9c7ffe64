package dev.seckill.gateway.snapshot;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Clock;
import java.util.stream.LongStream;
import org.springframework.stereotype.Component;

/** Says how soon the next sale opens, so that an autoscaler can add instances before the crowd comes. */
@Component
class NextStartMetrics implements MeterBinder {

    private final SnapshotCache snapshots;
    private final Clock clock;

    NextStartMetrics(SnapshotCache snapshots, Clock clock) {
        this.snapshots = snapshots;
        this.clock = clock;
    }

    @Override
    public void bindTo(MeterRegistry meters) {
        for (Lane lane : Lane.values()) {
            Gauge.builder("seckill.next.start", () -> secondsToNextStart(lane))
                    .baseUnit("seconds")
                    .tag("lane", lane.label())
                    .description("Until the next published sale opens to anyone, or infinite if none will.")
                    .register(meters);
        }
    }

    private double secondsToNextStart(Lane lane) {
        long now = clock.millis();
        return snapshots.sales(lane).latestFirst().stream()
                .map(CachedSale::snapshot)
                .filter(sale -> !sale.position().isFinal())
                .map(SaleSnapshot::terms)
                .flatMapToLong(terms -> LongStream.of(
                        terms.entriesOpenAtMillis(),
                        terms.firstStart().toEpochMilli(),
                        terms.window().startsAt().toEpochMilli()))
                .filter(start -> start > now)
                .mapToDouble(start -> (start - now) / 1e3)
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }
}
