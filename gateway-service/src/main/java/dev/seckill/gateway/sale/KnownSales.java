package dev.seckill.gateway.sale;

import static java.util.Comparator.comparing;

import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.gateway.funnel.Funnel;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Every sale of one lane, in memory. What it has learnt it keeps, also when Redis loses it. */
public final class KnownSales {
    private static final Comparator<KnownSale> LATEST_FIRST = comparing(
                    (KnownSale sale) -> sale.snapshot().terms().startsAt())
            .reversed()
            .thenComparing(sale -> sale.ref().id());

    private final Funnel funnel;
    private final Map<String, KnownSale> byId = new ConcurrentHashMap<>();

    /** A sale's supply may come before the sale does. */
    private final Map<String, Supply> supplies = new HashMap<>();

    private volatile List<KnownSale> inOrder = List.of();
    private volatile boolean complete;
    private boolean reordered;

    public KnownSales(Funnel funnel) {
        this.funnel = funnel;
    }

    /** To buyers, a draft does not exist. */
    public @Nullable KnownSale find(String saleId) {
        KnownSale sale = byId.get(saleId);
        return sale == null || sale.snapshot().terms().draft() ? null : sale;
    }

    /** Whether a sale that is not here does not exist. */
    public boolean isComplete() {
        return complete;
    }

    public List<KnownSale> latestFirst() {
        return inOrder;
    }

    public void take(SaleSnapshot snapshot) {
        String id = snapshot.ref().id();
        KnownSale known = byId.get(id);
        if (known != null && known.snapshot().version() >= snapshot.version()) {
            return;
        }
        reordered = true;
        if (snapshot.position() == SaleSnapshot.Switch.PURGED) {
            byId.remove(id);
        } else if (known == null) {
            byId.put(id, new KnownSale(snapshot, supplies.getOrDefault(id, Supply.UNKNOWN), funnel.of(snapshot.ref())));
        } else {
            known.update(snapshot);
        }
    }

    public void take(StockLevel level) {
        change(level.saleId(), supply -> supply.with(level));
    }

    public void take(HolderFilter holders) {
        change(holders.saleId(), supply -> supply.with(holders));
    }

    /** The feed has nothing newer. */
    public void caughtUp(boolean feedIsWhole) {
        if (reordered) {
            inOrder = byId.values().stream()
                    .filter(sale -> !sale.snapshot().terms().draft())
                    .sorted(LATEST_FIRST)
                    .toList();
            reordered = false;
        }
        complete |= feedIsWhole;
    }

    private void change(String saleId, UnaryOperator<Supply> change) {
        Supply supply = change.apply(supplies.getOrDefault(saleId, Supply.UNKNOWN));
        supplies.put(saleId, supply);
        KnownSale known = byId.get(saleId);
        if (known != null) {
            known.update(supply);
        }
    }
}
