package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.Switch;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.adjustment.Adjustments;
import dev.seckill.selling.adjustment.StockAdjustment;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.sale.CreateSale;
import dev.seckill.selling.sale.EditSale;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleRequest;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.sync.Reconciler;
import dev.seckill.selling.sync.Reconciler.Depth;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** An operator runs sales. Each change is stored first, so one whose reply is lost still takes effect. */
@RestController
@RequestMapping("/api/v1/admin/sales")
@CalledBy(Caller.Kind.OPERATOR)
class SaleRoutes {
    private final Sales sales;
    private final CreateSale createSale;
    private final Adjustments adjustments;
    private final Reconciler reconciler;
    private final SaleViews views;
    private final EditSale editSale;
    private final AuditLog audit;

    SaleRoutes(
            Sales sales,
            CreateSale createSale,
            Adjustments adjustments,
            Reconciler reconciler,
            SaleViews views,
            EditSale editSale,
            AuditLog audit) {
        this.editSale = editSale;
        this.audit = audit;
        this.sales = sales;
        this.createSale = createSale;
        this.adjustments = adjustments;
        this.reconciler = reconciler;
        this.views = views;
    }

    @PostMapping
    ResponseEntity<SaleView> create(Caller operator, IdempotencyKey key, JsonBody body) {
        Sale sale = createSale.create(operator, SaleRequest.from(body), key);
        reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        return views.reply(HttpStatus.CREATED, sale);
    }

    @GetMapping
    Page<SaleView> list(Lane lane, PageRequest page) {
        return views.of(lane, sales.newestFirst(lane, page));
    }

    @GetMapping("/{id}")
    ResponseEntity<SaleView> read(Lane lane, @PathVariable String id) {
        return views.reply(HttpStatus.OK, sales.get(lane, id));
    }

    @PatchMapping("/{id}")
    ResponseEntity<SaleView> edit(
            Caller operator,
            @PathVariable String id,
            @RequestHeader("If-Match") Optional<String> ifMatch,
            JsonBody patch) {
        Sale sale = editSale.edit(
                operator, refOf(operator, id), "sale.edit", patch, SaleViews.versionsIn(ifMatch.orElse("*")));
        reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        return views.reply(HttpStatus.OK, sale);
    }

    @PostMapping("/{id}/publish")
    ResponseEntity<SaleView> publish(Caller operator, @PathVariable String id) {
        return setDraft(operator, id, "sale.publish", false);
    }

    @PostMapping("/{id}/unpublish")
    ResponseEntity<SaleView> unpublish(Caller operator, @PathVariable String id) {
        return setDraft(operator, id, "sale.unpublish", true);
    }

    @PostMapping("/{id}/pause")
    ResponseEntity<SaleView> pause(Caller operator, @PathVariable String id) {
        return announced(editSale.turn(operator, refOf(operator, id), "sale.pause", Switch.PAUSED));
    }

    @PostMapping("/{id}/resume")
    ResponseEntity<SaleView> resume(Caller operator, @PathVariable String id) {
        return announced(editSale.turn(operator, refOf(operator, id), "sale.resume", Switch.ON));
    }

    @PostMapping("/{id}/end")
    ResponseEntity<SaleView> end(Caller operator, @PathVariable String id) {
        return announced(editSale.turn(operator, refOf(operator, id), "sale.end", Switch.ENDED));
    }

    @PostMapping("/{id}/reconcile")
    Map<String, Boolean> reconcile(Caller operator, @PathVariable String id, JsonBody body) {
        boolean rebuild = body.flag("rebuild").or(false);
        body.refuseOtherFields();
        SaleRef sale = refOf(operator, id);
        audit.add(operator, "sale.reconcile", id, Map.of("rebuild", rebuild));
        return Map.of("rebuilt", reconciler.reconcile(sale, rebuild ? Depth.REBUILD : Depth.HOLDERS));
    }

    @PostMapping("/{id}/stock-adjustments")
    ResponseEntity<SaleView> adjustStock(Caller operator, @PathVariable String id, IdempotencyKey key, JsonBody body) {
        int delta = body.count("delta", -Sale.STOCK_MAX, Sale.STOCK_MAX).required();
        body.refuseOtherFields();
        if (delta == 0) {
            throw Problem.invalid("delta", "must not be 0").raise();
        }
        Sale sale = sales.get(operator.lane(), id);
        if (adjustments.ask(operator, sale, key.required(), delta).status() == StockAdjustment.Status.PENDING) {
            reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        }
        return switch (adjustments.ask(operator, sale, key.required(), delta).status()) {
            case APPLIED -> read(operator.lane(), id);
            case REFUSED ->
                throw Problem.of(
                                Code.NOT_ENOUGH_STOCK,
                                "Fewer than " + -delta + " units were available, so none was taken.")
                        .raise();
            case PENDING ->
                throw Problem.unavailable("The adjustment is still being applied.")
                        .raise();
        };
    }

    private ResponseEntity<SaleView> setDraft(Caller operator, String id, String action, boolean draft) {
        JsonBody patch = JsonBody.parse(Json.bytes(Map.of("draft", draft)));
        return announced(editSale.edit(operator, refOf(operator, id), action, patch, version -> true));
    }

    private SaleRef refOf(Caller operator, String id) {
        return sales.get(operator.lane(), id).ref();
    }

    private ResponseEntity<SaleView> announced(Sale sale) {
        reconciler.announce(sale);
        return views.reply(HttpStatus.OK, sale);
    }
}
