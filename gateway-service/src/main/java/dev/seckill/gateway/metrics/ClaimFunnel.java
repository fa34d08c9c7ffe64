package dev.seckill.gateway.metrics;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.gateway.redis.RedisExecutor;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Counts the outcomes of claims in memory, and adds the counts to Redis once a second. */
@Component
public class ClaimFunnel {
    private static final FunnelOutcome[] OUTCOMES = FunnelOutcome.values();

    private static final RedisScript<Long> FUNNEL_ADD = RedisExecutor.script("funnel_add", Long.class);

    private final RedisExecutor redis;
    private final Queue<Counts> changed = new ConcurrentLinkedQueue<>();

    private final Map<Lane, Map<FunnelOutcome, LongAdder>> totals =
            Lane.each(lane -> Maps.immutableEnumMap(Maps.toMap(List.of(OUTCOMES), outcome -> new LongAdder())));

    ClaimFunnel(RedisExecutor redis, BackgroundWorkers workers, MeterRegistry meters) {
        totals.forEach((lane, counts) ->
                counts.forEach((outcome, count) -> FunctionCounter.builder("seckill.claims", count, LongAdder::sum)
                        .description("Claims on known sales, by the layer that answered and its answer.")
                        .tags("lane", lane.label(), "layer", outcome.layer(), "outcome", outcome.name())
                        .register(meters)));
        this.redis = redis;
        workers.add(Duration.ofSeconds(1), "funnel", this::flush).withFinalRunOnStop();
    }

    public Counts of(SaleRef sale) {
        return new Counts(sale);
    }

    private void flush() {
        List<Counts> taken =
                Stream.generate(changed::remove).limit(changed.size()).toList();
        taken.forEach(counts -> counts.queued.set(false));
        try {
            taken.stream().collect(groupingBy(counts -> counts.sale.lane())).forEach(this::flush);
        } catch (RuntimeException e) {
            taken.forEach(Counts::queue);
            throw e;
        }
    }

    /** Writes the counts of all of a lane's sales in one call to Redis. */
    private void flush(Lane lane, List<Counts> sales) {
        List<String> increments = new ArrayList<>();
        Map<Counts, long[]> sums = Maps.toMap(sales, counts -> counts.addUnflushedTo(increments));
        redis.call(
                template -> template.execute(FUNNEL_ADD, List.of(new LaneKeys(lane).funnel()), increments.toArray()));
        sums.forEach((counts, sum) -> counts.flushed = sum);
    }

    /** One sale's counts. */
    public final class Counts {
        private final SaleRef sale;
        private final LongAdder[] seen = new LongAdder[OUTCOMES.length + FunnelFields.REPLY_MILLIS.size()];
        private long[] flushed = new long[seen.length];
        private final Map<FunnelOutcome, LongAdder> ofLane;
        private final AtomicBoolean queued = new AtomicBoolean();

        private Counts(SaleRef sale) {
            this.sale = sale;
            this.ofLane = requireNonNull(totals.get(sale.lane()));
            Arrays.setAll(seen, unused -> new LongAdder());
        }

        @SuppressWarnings("EnumOrdinal") // An array, since this runs for every request.
        public void add(FunnelOutcome outcome) {
            seen[outcome.ordinal()].increment();
            requireNonNull(ofLane.get(outcome)).increment();
            queue();
        }

        /** Records the response time of a claim that was forwarded to the seckill service. */
        public void addReplyTime(long millis) {
            seen[FunnelFields.ofReplyTime(millis)].increment();
            queue();
        }

        private void queue() {
            if (!queued.get() && queued.compareAndSet(false, true)) {
                changed.add(this);
            }
        }

        /**
         * Appends each field that has grown since the last flush, and its increase, to the list. Returns the counts
         * that it read.
         */
        private long[] addUnflushedTo(List<String> increments) {
            long[] sums = Stream.of(seen).mapToLong(LongAdder::sum).toArray();
            List<String> fields = FunnelFields.of(sale.id());
            for (int i = 0; i < sums.length; i++) {
                if (sums[i] > flushed[i]) {
                    Collections.addAll(increments, fields.get(i), Long.toString(sums[i] - flushed[i]));
                }
            }
            return sums;
        }
    }
}
