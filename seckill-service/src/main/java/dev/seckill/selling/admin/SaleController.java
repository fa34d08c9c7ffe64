package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.request.QueryChoices;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.request.VersionTags;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.adjustment.StockAdjustment;
import dev.seckill.selling.adjustment.StockAdjustmentService;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.reconcile.Reconciler;
import dev.seckill.selling.reconcile.Reconciler.Depth;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleCreationService;
import dev.seckill.selling.sale.SaleEditService;
import dev.seckill.selling.sale.SaleRequest;
import dev.seckill.selling.sale.SaleService;
import dev.seckill.selling.sale.TimeoutRetry;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The operators' API for managing sales. Each change is stored first, so it takes effect even if its reply is lost. */
@RestController
@RequestMapping("/api/v1/admin/sales")
@CalledBy(Caller.Kind.OPERATOR)
class SaleController {
    private final SaleService sales;
    private final SaleCreationService creationService;
    private final StockAdjustmentService adjustments;
    private final Reconciler reconciler;
    private final SaleViewAssembler views;
    private final SaleEditService editService;
    private final SaleSearchService search;
    private final DraftDeletionService drafts;
    private final AuditService audit;

    SaleController(
            SaleService sales,
            SaleCreationService creationService,
            StockAdjustmentService adjustments,
            Reconciler reconciler,
            SaleViewAssembler views,
            SaleEditService editService,
            SaleSearchService search,
            DraftDeletionService drafts,
            AuditService audit) {
        this.editService = editService;
        this.search = search;
        this.drafts = drafts;
        this.audit = audit;
        this.sales = sales;
        this.creationService = creationService;
        this.adjustments = adjustments;
        this.reconciler = reconciler;
        this.views = views;
    }

    @PostMapping
    ResponseEntity<SaleView> create(Caller operator, IdempotencyKey key, JsonBody body) {
        Sale sale = creationService.create(operator, SaleRequest.from(body), key);
        TimeoutRetry.call(() -> reconciler.reconcile(sale.ref(), Depth.COUNTERS));
        return views.reply(HttpStatus.CREATED, sale);
    }

    @GetMapping
    Page<SaleView> list(
            Lane lane,
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "") String state,
            @RequestParam(defaultValue = "") String campaignId,
            @RequestParam Optional<String> startsAt,
            PageRequest page) {
        return search.search(
                lane,
                new SaleSearchService.Filter(
                        q,
                        QueryChoices.parse("state", state, SaleState.class),
                        campaignId,
                        TimeParser.parameter("startsAt", startsAt).orElse(null)),
                page);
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
        Sale sale = editService.edit(operator, refOf(operator, id), "sale.edit", patch, VersionTags.matching(ifMatch));
        reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        return views.reply(HttpStatus.OK, sale);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(Caller operator, @PathVariable String id) {
        drafts.delete(operator, sales.get(operator.lane(), id));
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
        return announced(editService.setState(operator, refOf(operator, id), "sale.pause", OperatorState.PAUSED));
    }

    @PostMapping("/{id}/resume")
    ResponseEntity<SaleView> resume(Caller operator, @PathVariable String id) {
        return announced(editService.setState(operator, refOf(operator, id), "sale.resume", OperatorState.ON));
    }

    @PostMapping("/{id}/end")
    ResponseEntity<SaleView> end(Caller operator, @PathVariable String id) {
        return announced(editService.setState(operator, refOf(operator, id), "sale.end", OperatorState.ENDED));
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
            throw Problem.invalid("delta", "must not be 0").toException();
        }
        Sale sale = sales.get(operator.lane(), id);
        if (adjustments.request(operator, sale, key.required(), delta).status() == StockAdjustment.Status.PENDING) {
            reconciler.reconcile(sale.ref(), Depth.COUNTERS);
        }
        return switch (adjustments
                .request(operator, sale, key.required(), delta)
                .status()) {
            case APPLIED -> read(operator.lane(), id);
            case REFUSED ->
                throw Problem.of(
                                ErrorCode.NOT_ENOUGH_STOCK,
                                "Fewer than " + -delta + " units were available, so none was taken.")
                        .toException();
            case PENDING ->
                throw Problem.unavailable("The adjustment is still being applied.")
                        .toException();
        };
    }

    private ResponseEntity<SaleView> setDraft(Caller operator, String id, String action, boolean draft) {
        JsonBody patch = JsonBody.parse(Json.bytes(Map.of("draft", draft)));
        return announced(editService.edit(operator, refOf(operator, id), action, patch, version -> true));
    }

    private SaleRef refOf(Caller operator, String id) {
        return sales.get(operator.lane(), id).ref();
    }

    private ResponseEntity<SaleView> announced(Sale sale) {
        reconciler.announce(sale);
        return views.reply(HttpStatus.OK, sale);
    }
}
