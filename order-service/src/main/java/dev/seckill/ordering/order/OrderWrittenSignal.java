package dev.seckill.ordering.order;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.springframework.stereotype.Component;

/** Wakes the requests that are waiting for a queued order whenever this instance has written orders. */
@Component
public class OrderWrittenSignal {
    /** Another instance may write the order, so a waiting request checks the ledger again after this long at most. */
    private static final Duration WAIT_MAX = Duration.ofMillis(200);

    private final Map<DatabaseId, CountDownLatch> next = new ConcurrentHashMap<>();

    /**
     * Returns an action that waits for the next write. Obtain it before reading the ledger and run it afterwards, so
     * that a write between the two is not missed.
     */
    public Runnable nextWriteIn(DatabaseId database) {
        CountDownLatch written = next.computeIfAbsent(database, unused -> new CountDownLatch(1));
        return () -> {
            var unused = Uninterruptibles.awaitUninterruptibly(written, WAIT_MAX);
        };
    }

    public void wroteIn(DatabaseId database) {
        CountDownLatch written = next.remove(database);
        if (written != null) {
            written.countDown();
        }
    }
}
