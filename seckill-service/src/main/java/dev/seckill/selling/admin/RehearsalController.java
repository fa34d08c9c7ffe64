package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.reconcile.Reconciler;
import dev.seckill.selling.sale.RehearsalService;
import dev.seckill.selling.sale.Sale;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Opens and purges the shadow copy of a real sale. A call from either lane writes only to the shadow lane. */
@RestController
@RequestMapping("/api/v1/admin/sales/{id}/rehearsal")
@CalledBy(Caller.Kind.OPERATOR)
class RehearsalController {
    private final RehearsalService rehearsals;
    private final Reconciler reconciler;
    private final SaleViewAssembler views;
    private final AuditService audit;
    private final Clock clock;

    RehearsalController(
            RehearsalService rehearsals,
            Reconciler reconciler,
            SaleViewAssembler views,
            AuditService audit,
            Clock clock) {
        this.rehearsals = rehearsals;
        this.reconciler = reconciler;
        this.views = views;
        this.audit = audit;
        this.clock = clock;
    }

    @PostMapping
    ResponseEntity<SaleView> open(Caller operator, @PathVariable String id, JsonBody body) {
        Instant startsAt = body.time("startsAt").or(clock.instant());
        body.refuseOtherFields();
        Sale twin = rehearsals.open(id, startsAt);
        audit.add(
                operator,
                "rehearsal.open",
                id,
                Map.of("startsAt", startsAt, "lane", operator.lane().label()));
        reconciler.reconcile(twin.ref(), Reconciler.Depth.COUNTERS);
        return views.reply(HttpStatus.CREATED, twin);
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void purge(Caller operator, @PathVariable String id) {
        rehearsals.markPurged(id).ifPresent(twin -> {
            audit.add(
                    operator,
                    "rehearsal.purge",
                    id,
                    Map.of("lane", operator.lane().label()));
            reconciler.reconcile(twin, Reconciler.Depth.COUNTERS);
        });
    }
}
