package dev.seckill.gateway.funnel;

import dev.seckill.common.id.SaleRef;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.redis.Outcome;
import dev.seckill.gateway.redis.Redis;
import java.time.Duration;
import java.util.Arrays;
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

    Funnel(Redis redis, Loops loops) {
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
        private final LongAdder[] seen = new LongAdder[OUTCOMES.length];
        private final long[] flushed = new long[OUTCOMES.length];
        private final AtomicBoolean queued = new AtomicBoolean();

        private Counts(SaleRef sale) {
            this.sale = sale;
            Arrays.setAll(seen, unused -> new LongAdder());
        }

        @SuppressWarnings("EnumOrdinal") // An array, since this runs for every request.
        public void add(Outcome outcome) {
            seen[outcome.ordinal()].increment();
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
                for (int i = 0; i < OUTCOMES.length; i++) {
                    String field = OUTCOMES[i].field(sale.id());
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
