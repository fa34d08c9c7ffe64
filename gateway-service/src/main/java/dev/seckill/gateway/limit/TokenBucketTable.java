package dev.seckill.gateway.limit;

import com.google.common.base.Ticker;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.stream.Stream;

/**
 * Holds a token bucket for each of any number of keys, in a fixed amount of memory and without allocating. When it runs
 * out of slots it evicts the bucket that is nearest to full, so it may allow an extra claim but never wrongly refuses
 * one.
 */
final class TokenBucketTable {
    private static final int WAYS = 4;
    private static final int LOCKS = 256;

    /** The seed is secret, because a client could otherwise choose addresses that evict its own bucket. */
    private final HashFunction hash = Hashing.murmur3_32_fixed(new SecureRandom().nextInt());

    /**
     * Holds pairs of a key and the time when its bucket will be full. They are adjacent so that a set fits one cache
     * line.
     */
    private final long[] slots;

    private final int sets;
    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();
    private final Ticker ticker;
    private final long origin;

    TokenBucketTable(int keys, Ticker ticker) {
        this.ticker = ticker;
        this.origin = ticker.read();
        this.sets = Math.max(1, keys / WAYS);
        this.slots = new long[sets * WAYS * 2];
    }

    boolean tryAcquire(long key, int perSecond, double burst) {
        int set = Math.floorMod(hash.hashLong(key).asInt(), sets);
        long now = ticker.read() - origin;
        synchronized (locks[set % LOCKS]) {
            int slot = slotOf(key, set * WAYS * 2);
            long after = TokenBucket.afterAcquiring(slots[slot + 1], now, perSecond, burst);
            if (after != TokenBucket.REFUSED) {
                slots[slot + 1] = after;
            }
            return after != TokenBucket.REFUSED;
        }
    }

    private int slotOf(long key, int first) {
        int fullest = first;
        for (int slot = first; slot < first + WAYS * 2; slot += 2) {
            if (slots[slot] == key) {
                return slot;
            }
            fullest = slots[slot + 1] < slots[fullest + 1] ? slot : fullest;
        }
        slots[fullest] = key;
        slots[fullest + 1] = 0;
        return fullest;
    }
}
