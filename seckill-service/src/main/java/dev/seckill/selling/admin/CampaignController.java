package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.request.VersionTags;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.campaign.Campaign;
import dev.seckill.selling.campaign.CampaignRequest;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.reconcile.CampaignReconciler;
import dev.seckill.selling.sale.CampaignSaleService;
import dev.seckill.selling.sale.TimeoutRetry;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for campaigns. An action is stored for all its sales in one transaction, and is safe to repeat. */
@RestController
@RequestMapping("/api/v1/admin/campaigns")
@CalledBy(Caller.Kind.OPERATOR)
class CampaignController {

    private final CampaignService campaigns;
    private final CampaignSaleService sales;
    private final CampaignReconciler reconciler;
    private final LedgerApi ledger;

    record Changed(int changed, int unchanged) {}

    CampaignController(
            CampaignService campaigns, CampaignSaleService sales, CampaignReconciler reconciler, LedgerApi ledger) {
        this.campaigns = campaigns;
        this.sales = sales;
        this.reconciler = reconciler;
        this.ledger = ledger;
    }

    @PostMapping
    ResponseEntity<CampaignView> create(Caller operator, IdempotencyKey key, JsonBody body) {
        CampaignRequest request = CampaignRequest.from(body);
        int databases = TimeoutRetry.call(ledger::databasesUp).size();
        return CampaignView.reply(HttpStatus.CREATED, campaigns.create(operator, request, key, databases));
    }

    @GetMapping
    Page<CampaignView> list(Lane lane, PageRequest page) {
        return page.pageOf(
                        campaigns.newestFirst(lane, page.numericCursor(Long.MAX_VALUE), page.rowsToFetch()),
                        Campaign::number)
                .map(CampaignView::of);
    }

    @GetMapping("/{id}")
    ResponseEntity<CampaignView> read(Lane lane, @PathVariable String id) {
        return CampaignView.reply(HttpStatus.OK, campaigns.get(lane, id));
    }

    @PatchMapping("/{id}")
    ResponseEntity<CampaignView> edit(
            Caller operator,
            @PathVariable String id,
            @RequestHeader("If-Match") Optional<String> ifMatch,
            JsonBody patch) {
        Campaign campaign = campaigns.edit(operator, refOf(operator, id), patch, VersionTags.matching(ifMatch));
        reconciler.announceLimits(sales.of(campaign.ref(), null));
        return CampaignView.reply(HttpStatus.OK, campaign);
    }

    @PostMapping("/{id}/publish")
    Changed publish(Caller operator, @PathVariable String id, JsonBody body) {
        return announced(sales.publish(operator, refOf(operator, id), waveIn(body)));
    }

    @PostMapping("/{id}/pause")
    Changed pause(Caller operator, @PathVariable String id, JsonBody body) {
        return announced(
                sales.setState(operator, "campaign.pause", refOf(operator, id), waveIn(body), OperatorState.PAUSED));
    }

    @PostMapping("/{id}/resume")
    Changed resume(Caller operator, @PathVariable String id, JsonBody body) {
        return announced(
                sales.setState(operator, "campaign.resume", refOf(operator, id), waveIn(body), OperatorState.ON));
    }

    @PostMapping("/{id}/end")
    Changed end(Caller operator, @PathVariable String id, JsonBody body) {
        return announced(
                sales.setState(operator, "campaign.end", refOf(operator, id), waveIn(body), OperatorState.ENDED));
    }

    /** Sales that did not change are announced too, because the first try of this call may have stopped half-way. */
    private Changed announced(CampaignSaleService.Outcome outcome) {
        reconciler.announce(
                outcome.sales().stream().filter(sale -> !sale.closed()).toList());
        return new Changed(outcome.changed(), outcome.sales().size() - outcome.changed());
    }

    private CampaignRef refOf(Caller operator, String id) {
        return campaigns.get(operator.lane(), id).ref();
    }

    private static @Nullable Instant waveIn(JsonBody body) {
        Instant wave = body.time("startsAt").value();
        body.refuseOtherFields();
        return wave;
    }
}
