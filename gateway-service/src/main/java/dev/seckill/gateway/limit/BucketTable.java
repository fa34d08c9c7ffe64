package dev.seckill.gateway.limit;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.SecureRandom;
import java.util.stream.Stream;

/**
 * A token bucket for each of any number of keys, in a fixed amount of memory and with no garbage. When it is crowded it
 * forgets the bucket that is nearest to full, so it may let one claim too many pass, but never refuses one wrongly.
 */
public final class BucketTable {
    private static final int WAYS = 4;
    private static final int LOCKS = 256;

    /** Unknown to clients, who could otherwise choose addresses that push their own bucket out. */
    private final HashFunction hash = Hashing.murmur3_32_fixed(new SecureRandom().nextInt());

    /** Pairs of a key and when its bucket is full, side by side so that a set is one cache line. */
    private final long[] slots;

    private final int sets;
    private final Object[] locks = Stream.generate(Object::new).limit(LOCKS).toArray();
    private final long origin = System.nanoTime();

    public BucketTable(int keys) {
        this.sets = Math.max(1, keys / WAYS);
        this.slots = new long[sets * WAYS * 2];
    }

    /** The burst is one second's worth. */
    public boolean take(long key, int perSecond) {
        int set = Math.floorMod(hash.hashLong(key).asInt(), sets);
        long now = System.nanoTime() - origin;
        synchronized (locks[set % LOCKS]) {
            int slot = slotOf(key, set * WAYS * 2);
            long after = TokenBucket.afterTaking(slots[slot + 1], now, perSecond, perSecond);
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
