package dev.seckill.selling.stock;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Tells background work which sales have had claims or releases, so that quiet sales cost almost nothing. */
@Component
public class ActiveSaleTracker {
    private final List<Subscription> subscriptions = new CopyOnWriteArrayList<>();

    /** Collects the sales that have been marked active since the subscriber last took them. */
    public static final class Subscription {
        private final Map<Lane, Set<SaleRef>> active = Lane.each(lane -> new LinkedHashSet<>());
        private final Map<Lane, Set<SaleRef>> urgent = Lane.each(lane -> new LinkedHashSet<>());

        public synchronized void add(SaleRef sale) {
            requireNonNull(active.get(sale.lane())).add(sale);
        }

        public List<SaleRef> take(Lane lane) {
            return take(lane, Integer.MAX_VALUE);
        }

        /** Removes and returns every urgent sale and at most {@code othersMax} others, longest-waiting first. */
        public synchronized List<SaleRef> take(Lane lane, int othersMax) {
            Set<SaleRef> first = requireNonNull(urgent.get(lane));
            Set<SaleRef> others = requireNonNull(active.get(lane));
            others.removeAll(first);
            List<SaleRef> taken = Stream.concat(first.stream(), others.stream().limit(othersMax))
                    .toList();
            first.clear();
            taken.forEach(others::remove);
            return taken;
        }

        private synchronized void addUrgent(SaleRef sale) {
            requireNonNull(urgent.get(sale.lane())).add(sale);
        }
    }

    public Subscription subscribe() {
        var subscription = new Subscription();
        subscriptions.add(subscription);
        return subscription;
    }

    public void markActive(SaleRef sale) {
        subscriptions.forEach(subscription -> subscription.add(sale));
    }

    /** Marks a sale as urgent, so that it does not queue behind other active sales. */
    public void markUrgent(SaleRef sale) {
        subscriptions.forEach(subscription -> subscription.addUrgent(sale));
    }
}
