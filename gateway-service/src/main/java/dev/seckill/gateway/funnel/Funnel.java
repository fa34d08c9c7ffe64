package dev.seckill.gateway.funnel;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.metrics.Metrics;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.redis.Redis;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import org.springframework.stereotype.Component;

/** Counts how claims end, in memory, and adds the counts to Redis once a second. */
@Component
public class Funnel {
    private static final Outcome[] OUTCOMES = Outcome.values();

    private final Redis redis;
    private final Queue<Counts> changed = new ConcurrentLinkedQueue<>();

    private final Map<Lane, Map<Outcome, LongAdder>> totals =
            Lane.each(lane -> Maps.immutableEnumMap(Maps.toMap(List.of(OUTCOMES), outcome -> new LongAdder())));

    Funnel(Redis redis, Loops loops, Metrics metrics) {
        metrics.total(
                "seckill_claims_total",
                "Claims on known sales, by the layer that answered and its answer.",
                List.of("lane", "layer", "outcome"),
                samples -> totals.forEach((lane, counts) -> counts.forEach(
                        (outcome, count) -> samples.add(count.sum(), lane.label(), outcome.layer(), outcome.name()))));
        this.redis = redis;
        loops.every(Duration.ofSeconds(1), "funnel", this::flush).withLastPassOnStop();
    }

    public Counts of(SaleRef sale) {
        return new Counts(sale);
    }

    private void flush() {
        for (int left = changed.size(); left > 0; left--) {
            changed.remove().flush();
        }
    }

    /** One sale's counts. */
    public final class Counts {
        private final SaleRef sale;
        private final LongAdder[] seen = new LongAdder[OUTCOMES.length + FunnelFields.REPLY_MILLIS.size()];
        private final long[] flushed = new long[seen.length];
        private final Map<Outcome, LongAdder> ofLane;
        private final AtomicBoolean queued = new AtomicBoolean();

        private Counts(SaleRef sale) {
            this.sale = sale;
            this.ofLane = requireNonNull(totals.get(sale.lane()));
            Arrays.setAll(seen, unused -> new LongAdder());
        }

        @SuppressWarnings("EnumOrdinal") // An array, since this runs for every request.
        public void add(Outcome outcome) {
            seen[outcome.ordinal()].increment();
            requireNonNull(ofLane.get(outcome)).increment();
            queue();
        }

        /** Of a claim that was passed on. */
        public void addReplyTime(long millis) {
            seen[FunnelFields.ofReplyTime(millis)].increment();
            queue();
        }

        private void queue() {
            if (!queued.get() && queued.compareAndSet(false, true)) {
                changed.add(this);
            }
        }

        private void flush() {
            queued.set(false);
            try {
                List<String> fields = FunnelFields.of(sale.id());
                for (int i = 0; i < seen.length; i++) {
                    String field = fields.get(i);
                    long more = seen[i].sum() - flushed[i];
                    if (more > 0) {
                        redis.call(template ->
                                template.opsForHash().increment(new LaneKeys(sale.lane()).funnel(), field, more));
                        flushed[i] += more;
                    }
                }
            } catch (RuntimeException e) {
                queue();
                throw e;
            }
        }
    }
}
