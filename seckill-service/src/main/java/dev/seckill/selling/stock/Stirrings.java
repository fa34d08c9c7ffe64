package dev.seckill.selling.stock;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.springframework.stereotype.Component;

/** Tells background work which sales have had claims or releases, so that quiet sales cost almost nothing. */
@Component
public class Stirrings {
    private final List<Watcher> watchers = new CopyOnWriteArrayList<>();

    /** The sales stirred since its owner last asked. */
    public static final class Watcher {
        private final Set<SaleRef> stirred = ConcurrentHashMap.newKeySet();

        public void add(SaleRef sale) {
            // Nearly always there already, and a read takes no lock.
            if (!stirred.contains(sale)) {
                stirred.add(sale);
            }
        }

        public List<SaleRef> take(Lane lane) {
            List<SaleRef> taken =
                    stirred.stream().filter(sale -> sale.lane() == lane).toList();
            taken.forEach(stirred::remove);
            return taken;
        }
    }

    public Watcher watch() {
        var watcher = new Watcher();
        watchers.add(watcher);
        return watcher;
    }

    public void stir(SaleRef sale) {
        watchers.forEach(watcher -> watcher.add(sale));
    }
}
