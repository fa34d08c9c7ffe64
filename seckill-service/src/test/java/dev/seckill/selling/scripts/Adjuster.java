package dev.seckill.selling.scripts;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Function;

/** Changes the stock in two separate steps: a raise in the ledger first, a lowering in Redis first. */
final class Adjuster {
    private final TwinBuckets buckets;
    private final ModelLedger ledger;
    private final Queue<Runnable> secondHalf = new ArrayDeque<>();

    Adjuster(TwinBuckets buckets, ModelLedger ledger) {
        this.buckets = buckets;
        this.ledger = ledger;
    }

    /** Goes on with the adjustment that is half done, or else starts this one. */
    void step(int delta) {
        if (!secondHalf.isEmpty()) {
            secondHalf.remove().run();
        } else if (delta > 0) {
            ledger.adjust(delta);
            secondHalf.add(() -> raiseInRedis(delta));
        } else if (delta < 0) {
            lower(delta);
        }
    }

    void finish() {
        step(0);
    }

    private void raiseInRedis(int delta) {
        long epoch = ledger.epoch();
        long number = ledger.adjustment();
        if (!buckets.run(0, bucket -> bucket.adjust(epoch, number, delta)).equals("APPLIED")) {
            secondHalf.add(() -> raiseInRedis(delta));
        }
    }

    private void lower(int delta) {
        long epoch = ledger.epoch();
        long number = ledger.adjustment() + 1;
        Function<Bucket, String> take = bucket -> bucket.adjust(epoch, number, delta);
        if (buckets.runOnce(0, take).equals("APPLIED")) {
            secondHalf.add(() -> {
                buckets.run(0, take);
                if (ledger.epoch() == epoch && ledger.unallocated() + delta >= 0) {
                    ledger.adjust(delta);
                }
            });
        }
    }
}
