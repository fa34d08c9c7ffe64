package dev.seckill.selling.sheet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.adjustment.StockAdjustmentService;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.reconcile.CampaignReconciler;
import dev.seckill.selling.sale.CampaignSaleService;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleEditService;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Service;

/** Applies a file to a campaign in one transaction, so that either all of its rows count or none does. */
@Service
class ImportService {

    private final CatalogueDatabase catalogue;
    private final CampaignSaleService sales;
    private final SaleEditService edits;
    private final StockAdjustmentService adjustments;
    private final CampaignReconciler reconciler;
    private final AuditService audit;
    private final Clock clock;

    ImportService(
            CatalogueDatabase catalogue,
            CampaignSaleService sales,
            SaleEditService edits,
            StockAdjustmentService adjustments,
            CampaignReconciler reconciler,
            AuditService audit,
            Clock clock) {
        this.catalogue = catalogue;
        this.sales = sales;
        this.edits = edits;
        this.adjustments = adjustments;
        this.reconciler = reconciler;
        this.audit = audit;
        this.clock = clock;
    }

    ImportReport importFile(Caller operator, Campaign campaign, SaleSheet sheet, boolean dryRun) {
        // The plan is made without locks, so that a large file does not keep an operator from pausing a sale.
        List<Sale> before = sales.of(campaign.ref(), null);
        ImportPlan plan = ImportPlanner.plan(sheet.rows(), campaign, before, edits, clock.instant());
        if (!dryRun) {
            Set<String> added =
                    catalogue.inTransaction(operator.lane(), () -> store(operator, campaign.ref(), before, plan));
            propagate(campaign.ref(), plan, added);
        }
        return ImportReport.of(sheet, plan, dryRun);
    }

    private Set<String> store(Caller operator, CampaignRef campaign, List<Sale> before, ImportPlan plan) {
        Map<String, Long> locked = sales.lockInTransaction(campaign);
        boolean isOutdated = !locked.keySet().equals(Set.copyOf(Lists.transform(before, ImportService::idOf)))
                || plan.updates().stream()
                        .map(update -> update.edit().before())
                        .anyMatch(sale -> !Objects.equals(
                                locked.get(idOf(sale)), sale.snapshot().version()));
        if (isOutdated) {
            throw Problem.of(
                            ErrorCode.UNAVAILABLE,
                            "The campaign changed during the import, so nothing was imported. Try again.")
                    .toException();
        }
        for (ImportPlan.Update update : plan.updates()) {
            edits.addToTransaction(operator, "sale.edit", update.edit());
            if (update.stock() != null) {
                adjustments.addToTransaction(operator, update.edit().before(), update.stock());
            }
        }
        audit.addToTransaction(
                operator,
                "campaign.import",
                campaign.id(),
                Map.of(
                        "created",
                        plan.creations().size(),
                        "updated",
                        plan.updates().size(),
                        "unchanged",
                        plan.unchanged()));
        return sales.addToTransaction(campaign, Lists.transform(plan.creations(), ImportPlan.Creation::request));
    }

    /** An edit reaches the ledger in the background, unless the sale's stock changes or its orders may already depend on it. */
    private void propagate(CampaignRef campaign, ImportPlan plan, Set<String> added) {
        Map<String, Sale> after = Maps.uniqueIndex(sales.of(campaign, null), ImportService::idOf);
        Map<String, ImportPlan.Update> updates =
                Maps.uniqueIndex(plan.updates(), update -> idOf(update.edit().before()));
        reconciler.announce(
                List.copyOf(Maps.filterKeys(after, updates::containsKey).values()));
        reconciler.load(List.copyOf(Maps.filterKeys(after, added::contains).values()));
        reconciler.reconcile(plan.updates().stream()
                .filter(update ->
                        update.stock() != null || update.edit().before().hasStartedAt(clock.instant()))
                .map(update -> update.edit().before())
                .toList());
    }

    private static String idOf(Sale sale) {
        return sale.ref().id();
    }
}
