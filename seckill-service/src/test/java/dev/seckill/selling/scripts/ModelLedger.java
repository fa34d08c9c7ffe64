package dev.seckill.selling.scripts;

import com.google.common.collect.Maps;
import dev.seckill.common.redis.Hold;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;

/** The ledger and the queue in front of it, as far as the scripts depend on them. */
final class ModelLedger {
    private final Queue<Queued> queue = new ArrayDeque<>();
    private final Set<String> written = new HashSet<>();
    private final Map<String, Hold> holds = new TreeMap<>();
    private final List<Claim> rejected = new ArrayList<>();
    private int stock;
    private long issuedEpoch;
    private long epoch;
    private long adjustment;

    private record Queued(Claim claim, long epoch) {}

    ModelLedger(int stock) {
        this.stock = stock;
    }

    void enqueue(Claim claim, long claimEpoch) {
        queue.add(new Queued(claim, claimEpoch));
    }

    void drainer() {
        for (Queued next = queue.poll(); next != null; next = queue.poll()) {
            Claim claim = next.claim();
            if (!written.add(claim.orderId())) {
                continue;
            }
            if (next.epoch() != epoch || liveHolds().containsKey(claim.buyerId()) || claim.quantity() > unallocated()) {
                rejected.add(claim);
            } else {
                holds.put(claim.buyerId(), new Hold(true, claim.orderId(), claim.quantity()));
            }
        }
    }

    /** The id of the order that was freed. */
    String free(String buyerId) {
        Hold hold = holds.get(buyerId);
        holds.put(buyerId, new Hold(false, hold.orderId(), hold.quantity()));
        return hold.orderId();
    }

    long newEpoch() {
        return ++issuedEpoch;
    }

    void enter(long newEpoch) {
        epoch = Math.max(epoch, newEpoch);
    }

    void adjust(int delta) {
        stock += delta;
        adjustment++;
    }

    int unallocated() {
        return stock - unitsIn(holds);
    }

    static int unitsIn(Map<String, Hold> holds) {
        return holds.values().stream()
                .filter(Hold::live)
                .mapToInt(Hold::quantity)
                .sum();
    }

    Map<String, Hold> holds() {
        return new TreeMap<>(holds);
    }

    Map<String, Hold> liveHolds() {
        return Maps.filterValues(holds(), Hold::live);
    }

    List<Claim> rejected() {
        return rejected;
    }

    int stock() {
        return stock;
    }

    long epoch() {
        return epoch;
    }

    long adjustment() {
        return adjustment;
    }
}
