package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.campaign.CampaignService;
import dev.seckill.selling.reconcile.CampaignReconciler;
import dev.seckill.selling.sale.RehearsalService;
import dev.seckill.selling.sale.Sale;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Opens and purges the shadow copy of a real campaign. A call from either lane writes only to the shadow lane. */
@RestController
@RequestMapping("/api/v1/admin/campaigns/{id}/rehearsal")
@CalledBy(Caller.Kind.OPERATOR)
class CampaignRehearsalController {

    private final CampaignService campaigns;
    private final RehearsalService rehearsals;
    private final CampaignReconciler reconciler;
    private final AuditService audit;
    private final Clock clock;

    CampaignRehearsalController(
            CampaignService campaigns,
            RehearsalService rehearsals,
            CampaignReconciler reconciler,
            AuditService audit,
            Clock clock) {
        this.campaigns = campaigns;
        this.rehearsals = rehearsals;
        this.reconciler = reconciler;
        this.audit = audit;
        this.clock = clock;
    }

    @PostMapping
    ResponseEntity<CampaignView> open(Caller operator, @PathVariable String id, JsonBody body) {
        Instant startsAt = body.time("startsAt").or(clock.instant().truncatedTo(ChronoUnit.SECONDS));
        Instant wave = body.time("wave").value();
        body.refuseOtherFields();
        List<Sale> twins = rehearsals.open(campaigns.get(Lane.REAL, id), wave, startsAt);
        audit.add(
                operator,
                "rehearsal.open",
                id,
                Map.of(
                        "startsAt",
                        startsAt,
                        "sales",
                        twins.size(),
                        "lane",
                        operator.lane().label()));
        reconciler.load(twins);
        return CampaignView.reply(HttpStatus.CREATED, campaigns.get(Lane.SHADOW, id));
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void purge(Caller operator, @PathVariable String id) {
        if (campaigns.find(Lane.SHADOW, id).isEmpty()) {
            // Having nothing to purge is fine, but an id that no lane knows is a 404.
            campaigns.get(Lane.REAL, id);
            return;
        }
        List<Sale> twins = rehearsals.markCampaignPurged(id);
        audit.add(
                operator,
                "rehearsal.purge",
                id,
                Map.of("sales", twins.size(), "lane", operator.lane().label()));
        reconciler.announce(twins);
        reconciler.reconcile(twins);
        campaigns.forgetShadow(id);
    }
}
