package dev.seckill.selling.scripts;

import dev.seckill.common.redis.Hold;
import java.util.List;
import java.util.Map;

/** One bucket's scripts, a method for each. Redis runs them, and so does a plain model. */
interface Bucket {
    /** The words of the reply, with a space between them. */
    String claim(Claim claim);

    String release(String buyerId, String orderId);

    long give(long epoch, int taker, int wanted);

    long receive(long epoch, int giver, long sent);

    boolean terms(Terms terms);

    String adjust(long epoch, long number, int delta);

    boolean fence(long epoch);

    boolean loadHolds(long epoch, int page, Map<String, Hold> holds);

    boolean loadStock(long epoch, int pages, int available, int taken, long adjustment);

    boolean reopen(long epoch);

    /** Redis loses the bucket's own keys. */
    void lose();

    Contents contents();

    /** What a bucket holds. {@code queued} has the order ids in its outbox, oldest first. */
    record Contents(
            String phase,
            long epoch,
            long available,
            long taken,
            long share,
            Map<String, Hold> holds,
            List<String> queued) {}
}
