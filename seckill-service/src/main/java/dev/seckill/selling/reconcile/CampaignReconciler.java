package dev.seckill.selling.reconcile;

import com.google.common.collect.Lists;
import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.selling.sale.CampaignSaleService;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.stock.BucketRepository;
import dev.seckill.selling.stock.Stock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Does the reconciler's work for many sales of one campaign at once, with a few large calls in place of many small ones. */
@Component
public class CampaignReconciler {

    private static final int RECONCILED_AT_ONCE = 3;

    private final CampaignSaleService sales;
    private final CampaignLedgerApi ledger;
    private final BucketRepository buckets;
    private final SnapshotFeed feed;
    private final AllowanceReconciler allowances;
    private final Reconciler reconciler;

    CampaignReconciler(
            CampaignSaleService sales,
            CampaignLedgerApi ledger,
            BucketRepository buckets,
            SnapshotFeed feed,
            AllowanceReconciler allowances,
            Reconciler reconciler) {
        this.sales = sales;
        this.ledger = ledger;
        this.buckets = buckets;
        this.feed = feed;
        this.allowances = allowances;
        this.reconciler = reconciler;
    }

    /** Puts sales that were just added into the ledger, Redis and the feed. After a failure, the reconciler does the rest. */
    public void load(List<Sale> added) {
        if (added.isEmpty()) {
            return;
        }
        try {
            allowances.requireLoaded(added.getFirst().snapshot());
            BucketRepository.inSteps(added, Sale::ref).forEach(this::loadTogether);
        } finally {
            sales.endLoading(added);
        }
    }

    /** Publishes the sales' terms. All buckets get them before any gateway, so that a pause takes effect soonest. */
    public void announce(List<Sale> changed) {
        List<List<SaleSnapshot>> steps =
                BucketRepository.inSteps(Lists.transform(changed, Sale::snapshot), SaleSnapshot::ref);
        steps.forEach(buckets::writeTerms);
        steps.forEach(feed::publishAll);
    }

    /** Like {@link #announce}, for sales whose campaign may have been given its first limit. */
    public void announceLimits(List<Sale> changed) {
        changed.stream()
                .filter(sale -> !sale.closed())
                .findFirst()
                .map(Sale::snapshot)
                .ifPresent(allowances::requireLoaded);
        announce(changed);
    }

    public void reconcile(List<Sale> each) {
        for (List<Sale> some : Lists.partition(each, RECONCILED_AT_ONCE)) {
            ParallelGroups.runAll(some, sale -> reconciler.reconcile(sale.ref(), Reconciler.Depth.COUNTERS));
        }
    }

    private void loadTogether(List<Sale> added) {
        Lane lane = added.getFirst().ref().lane();
        Set<String> unsold = Set.copyOf(ledger.addSales(Lists.transform(added, Sale::forLedger)));
        List<SaleSnapshot> created = added.stream()
                .map(Sale::snapshot)
                .filter(sale -> unsold.contains(sale.ref().id()))
                .toList();
        long ticket = feed.ticket(lane);
        buckets.create(created, CampaignLedgerApi.FIRST_EPOCH);
        feed.publishAll(
                lane, Lists.transform(created, sale -> Stock.untouched(sale, CampaignLedgerApi.FIRST_EPOCH)), ticket);
        feed.publishAll(created);
        // The sales are read again, because a change that was made while a sale's buckets were missing has not reached
        // them.
        Set<SaleSnapshot> loaded = Set.copyOf(created);
        reconcile(sales.latest(added).stream()
                .filter(sale -> !loaded.contains(sale.snapshot()))
                .toList());
    }
}
