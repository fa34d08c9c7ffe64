package dev.seckill.selling.scripts;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.seckill.common.redis.Hold;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;

/** One rebuild, taken a step at a time, so that anything can happen between two steps. It holds no lock. */
final class Rebuilder {
    private static final int HOLDS_PER_PAGE = 3;

    private final Queue<BooleanSupplier> steps = new ArrayDeque<>();
    private final TwinBuckets buckets;
    private final ModelLedger ledger;
    private final Terms terms;
    private final long epoch;

    Rebuilder(TwinBuckets buckets, ModelLedger ledger, Terms terms) {
        this.buckets = buckets;
        this.ledger = ledger;
        this.terms = terms;
        this.epoch = ledger.newEpoch();
        IntStream.range(0, TwinBuckets.COUNT).forEach(index -> plan(index, bucket -> bucket.fence(epoch)));
        steps.add(this::readLedger);
    }

    /** False once it has finished or been overtaken. */
    boolean step() {
        return steps.remove().getAsBoolean() && !steps.isEmpty();
    }

    private boolean readLedger() {
        ledger.drainer();
        ledger.enter(epoch);
        IntStream.range(0, TwinBuckets.COUNT).forEach(this::planLoad);
        IntStream.range(0, TwinBuckets.COUNT).forEach(index -> plan(index, bucket -> bucket.reopen(epoch)));
        return ledger.epoch() == epoch;
    }

    private void planLoad(int index) {
        Map<String, Hold> holds = Maps.filterKeys(ledger.holds(), buyerId -> TwinBuckets.homeOf(buyerId) == index);
        List<List<String>> pages =
                holds.isEmpty() ? List.of(List.of()) : Lists.partition(List.copyOf(holds.keySet()), HOLDS_PER_PAGE);
        IntStream.range(0, pages.size())
                .forEach(page ->
                        plan(index, bucket -> bucket.loadHolds(epoch, page, Maps.toMap(pages.get(page), holds::get))));
        int available = (ledger.unallocated() + index) / TwinBuckets.COUNT;
        long adjustment = ledger.adjustment();
        plan(index, bucket -> bucket.loadStock(epoch, pages.size(), available, ModelLedger.unitsIn(holds), adjustment));
        plan(index, bucket -> bucket.terms(terms));
    }

    private void plan(int index, Function<Bucket, Boolean> step) {
        steps.add(() -> buckets.run(index, step));
    }
}
