package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.Switch;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.IdempotencyKey;
import dev.seckill.selling.adjustment.Adjustments;
import dev.seckill.selling.adjustment.StockAdjustment;
import dev.seckill.selling.sale.CreateSale;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleRequest;
import dev.seckill.selling.sale.Sales;
import dev.seckill.selling.sync.Reconciler;
import dev.seckill.selling.sync.Reconciler.Depth;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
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

    SaleRoutes(Sales sales, CreateSale createSale, Adjustments adjustments, Reconciler reconciler, SaleViews views) {
        this.sales = sales;
        this.createSale = createSale;
        this.adjustments = adjustments;
        this.reconciler = reconciler;
        this.views = views;
    }

    @PostMapping
    ResponseEntity<SaleView> create(Lane lane, IdempotencyKey key, JsonBody body) {
        Sale sale = createSale.create(lane, SaleRequest.from(body), key);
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

    @PostMapping("/{id}/pause")
    ResponseEntity<SaleView> pause(Lane lane, @PathVariable String id) {
        return turn(sales.get(lane, id), Switch.PAUSED);
    }

    @PostMapping("/{id}/resume")
    ResponseEntity<SaleView> resume(Lane lane, @PathVariable String id) {
        return turn(sales.get(lane, id), Switch.ON);
    }

    @PostMapping("/{id}/end")
    ResponseEntity<SaleView> end(Lane lane, @PathVariable String id) {
        return turn(sales.get(lane, id), Switch.ENDED);
    }

    @PostMapping("/{id}/reconcile")
    Map<String, Boolean> reconcile(Lane lane, @PathVariable String id, JsonBody body) {
        Depth depth = body.flag("rebuild").or(false) ? Depth.REBUILD : Depth.HOLDERS;
        body.refuseOtherFields();
        return Map.of("rebuilt", reconciler.reconcile(sales.get(lane, id).ref(), depth));
    }

    @PostMapping("/{id}/stock-adjustments")
    ResponseEntity<SaleView> adjustStock(Lane lane, @PathVariable String id, IdempotencyKey key, JsonBody body) {
        int delta = body.count("delta", -Sale.STOCK_MAX, Sale.STOCK_MAX).required();
        body.refuseOtherFields();
        if (delta == 0) {
            throw Problem.invalid("delta", "must not be 0").raise();
        }
        Sale sale = sales.get(lane, id);
        if (adjustments.ask(sale, key.required(), delta).status() == StockAdjustment.Status.PENDING) {
            reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        }
        return switch (adjustments.ask(sale, key.required(), delta).status()) {
            case APPLIED -> read(lane, id);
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

    private ResponseEntity<SaleView> turn(Sale before, Switch position) {
        Sale sale = before.hasEnded() && position != Switch.ENDED ? before : sales.turn(before.ref(), position);
        if (sale.hasEnded() && position != Switch.ENDED) {
            throw Problem.of(Code.WRONG_STATE, "The sale has ended.").raise();
        }
        reconciler.announce(sale);
        return views.reply(HttpStatus.OK, sale);
    }
}
