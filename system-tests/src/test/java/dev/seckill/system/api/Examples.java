package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.withinTheBuyersLimit;
import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.standin.Fault;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.ChallengeSolver;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.system.support.AbstractStackTest;
import dev.seckill.system.support.FailedEvents;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;

/** A request that succeeds for each operation of the API, on a sale and orders of its own. */
final class Examples implements AutoCloseable {
    private final SeckillClient client;
    private final FakeEventReceiver warehouse;
    private final FailedEvents failedEvents;
    private final ProviderStandIns standIns;
    private final Buyer buyer;
    private final Sale sale;

    Examples(LocalStack stack, SeckillClient client, FakeEventReceiver warehouse) {
        this.standIns = new ProviderStandIns(stack, client);
        this.client = client;
        this.warehouse = warehouse;
        this.failedEvents = new FailedEvents(client.operator());
        this.sale = Sale.open(client, NewSale.ofVouchers(1_000).with("onePerBuyer", false));
        this.buyer = sale.newBuyer();
    }

    Sale sale() {
        return sale;
    }

    /** The one whose orders the examples name. */
    Buyer buyer() {
        return buyer;
    }

    /** As the caller that the operation is for. */
    Reply send(OpenApiContract.Operation operation, Request request) {
        JsonNode security = operation.description().required("security").path(0);
        if (security.has("standardWebhooks")) {
            return client.send(client.payments().signed(requireNonNullElse(request.body(), ""), Instant.now()));
        }
        return security.has("operator")
                ? client.operator().send(request)
                : security.has("buyer")
                        ? withinTheBuyersLimit(() -> buyer.fromNewAddress().send(request))
                        : client.send(request);
    }

    /** It has no token or signature yet. */
    Request of(OpenApiContract.Operation operation) {
        String path = operation.path();
        path = path.contains("{saleId}") ? path.replace("{saleId}", saleFor(operation.id())) : path;
        path = path.contains("{campaignId}") ? path.replace("{campaignId}", campaignFor(operation.id())) : path;
        path = path.contains("{orderId}") ? path.replace("{orderId}", orderFor(operation.id())) : path;
        path = path.contains("{banId}")
                ? path.replace(
                        "{banId}",
                        client.operator()
                                .banBuyer(AbstractStackTest.newBuyerId())
                                .text("id"))
                : path;
        path = path.contains("{failedEventId}") ? path.replace("{failedEventId}", failedEvent()) : path;
        path = path.contains("{refundId}") ? path.replace("{refundId}", refusedRefund()) : path;
        path = path.replace(
                "{buyerId}", operation.id().equals("eraseBuyer") ? AbstractStackTest.newBuyerId() : buyer.id());
        Request request = Request.raw(operation.method(), Request.API + path);
        return switch (operation.id()) {
            case "claim" -> request.idempotencyKey(newKey()).json(Map.of("quantity", 1, "reference", "address-1"));
            case "joinLine" -> request.json(Map.of("quantity", 1, "reference", "address-1"));
            case "getPass" ->
                request.json(Map.of(
                        "solution",
                        ChallengeSolver.solve(withinTheBuyersLimit(() -> buyer.send(
                                        Request.raw("GET", request.path().replace("/pass", "/challenge"))))
                                .json())));
            case "listMyOrders" -> Request.raw("GET", request.path() + "?saleId=" + sale.id());
            case "listOrdersOfBuyer" -> Request.raw("GET", request.path() + "?buyerId=" + buyer.id());
            case "reportPayment" ->
                request.json(Map.of(
                        "type",
                        "payment.succeeded",
                        "orderId",
                        unpaidOrder(),
                        "paymentId",
                        newKey(),
                        "amount",
                        NewSale.PRICE,
                        "currency",
                        "CNY",
                        "method",
                        "alipay"));
            case "createSale" ->
                request.json(NewSale.withStock(1).with("draft", true).fields());
            case "createCampaign" ->
                request.json(Map.of("title", "618", "timeZone", "Asia/Shanghai", "maxUnitsPerBuyer", 3));
            case "editCampaign" -> request.json(Map.of("title", newKey()));
            case "importSales" ->
                request.body(
                        "productId,title,price,stock,startsAt,endsAt\np-1,Phone,199.00,5,2090-06-18 20:00,2090-06-18 21:00");
            case "editSale" -> request.json(Map.of("subtitle", newKey()));
            case "adjustStock" -> request.idempotencyKey(newKey()).json(Map.of("delta", 1));
            case "cancelOrder", "refundOrder" -> request.json(Map.of("reason", "Asked by phone", "restock", true));
            case "unredeemVoucher" -> request.json(Map.of("reason", "Scanned by mistake"));
            case "redeemVoucher" -> request.json(Map.of("code", paidOrder().text("redemptionCode")));
            case "refundUnmatchedPayment" -> request.json(unmatchedPayment());
            case "addBan" -> request.json(Map.of("type", "BUYER", "value", AbstractStackTest.newBuyerId()));
            case "importBans" -> request.body("type,value\nBUYER," + AbstractStackTest.newBuyerId());
            case "setMyAddress", "editOrder" ->
                request.json(Map.of("delivery", Map.of("name", "Ada", "lines", List.of("1 Main Street"))));
            case "startPayment" -> request.json(Map.of("provider", "wechat", "channel", "native"));
            case "receiveProviderNotice" ->
                standIns.notices(paidAtStripe(unpaidOrder())).getFirst();
            case "compareStatement" ->
                Request.raw("POST", request.path() + "?provider=stripe")
                        .body("payment_intent_id,currency,gross,created_utc\npi_1,usd,1.00,2020-01-01 10:00:00");
            default -> request;
        };
    }

    /** Returns the id of one that the warehouse refuses until these examples are closed. */
    String failedEvent() {
        String orderId = unpaidOrder();
        warehouse.refuseEventsOf(orderId);
        client.payments().report(Payment.of(orderId, NewSale.PRICE)).expect(200);
        return failedEvents.awaitOf(orderId, 1).getFirst().path("id").asString();
    }

    @Override
    public void close() {
        standIns.setFaults("stripe", sale.id());
        warehouse.takeEverything();
        failedEvents.drain();
    }

    /** What would stop the shared sale from selling gets another. */
    private String saleFor(String operationId) {
        return switch (operationId) {
            case "pauseSale", "unpublishSale", "endSale", "editSale", "openRehearsal" -> newSale(NewSale.withStock(1));
            case "getChallenge", "getPass" ->
                Sale.open(client, NewSale.withStock(1).with("challenge", "PROOF_OF_WORK"))
                        .id();
            case "joinLine", "getStanding", "leaveLine" -> enteredDraw();
            case "publishSale", "deleteDraft" -> newSale(NewSale.withStock(1).with("draft", true));
            case "resumeSale" ->
                client.operator()
                        .pause(newSale(NewSale.withStock(1)))
                        .expect(200)
                        .text("id");
            case "purgeRehearsal" ->
                client.operator()
                        .send(Request.post("/admin/sales/" + newSale(NewSale.withStock(1)) + "/rehearsal"))
                        .expect(201)
                        .text("id");
            default -> sale.id();
        };
    }

    private String campaignFor(String operationId) {
        Campaign campaign = Campaign.create(client.operator(), Map.of("maxUnitsPerBuyer", 3));
        campaign.open(NewSale.withStock(1), "shoe", "42");
        campaign.awaitShown(1);
        switch (operationId) {
            case "publishCampaign" ->
                newSale(NewSale.withStock(1).with("campaignId", campaign.id()).with("draft", true));
            case "resumeCampaign" -> campaign.change("pause").expect(200);
            case "purgeCampaignRehearsal" ->
                client.operator()
                        .send(Request.post(campaign.route("/rehearsal")))
                        .expect(201);
            default -> {}
        }
        return campaign.id();
    }

    private String orderFor(String operationId) {
        return switch (operationId) {
            case "cancelOrder", "cancelMyOrder", "setMyAddress", "startPayment" -> unpaidOrder();
            case "unredeemVoucher" ->
                client.operator()
                        .send(Request.post("/admin/redemptions")
                                .json(Map.of("code", paidOrder().text("redemptionCode"))))
                        .expect(200)
                        .orderId();
            default -> paidOrder().orderId();
        };
    }

    private String enteredDraw() {
        Sale draw = Sale.open(client, NewSale.drawOf(1));
        draw.enter(buyer, 1).expect(202);
        return draw.id();
    }

    private String newSale(NewSale terms) {
        return client.operator().create(terms).expect(201).text("id");
    }

    private String unpaidOrder() {
        Request claim = sale.claimRequest().idempotencyKey(newKey());
        String orderId = answered(() -> buyer.fromNewAddress().send(claim)).orderId();
        eventually().until(() -> client.operator().order(orderId).status() == 200);
        return orderId;
    }

    private Reply paidOrder() {
        String orderId = unpaidOrder();
        client.payments().report(Payment.of(orderId, NewSale.PRICE)).expect(200);
        return withinTheBuyersLimit(() -> buyer.order(orderId));
    }

    /** Returns the attempt's id. */
    private String paidAtStripe(String orderId) {
        String attemptId = answered(
                        () -> withinTheBuyersLimit(() -> buyer.send(ProviderStandIns.start(orderId, "stripe"))))
                .expect(201)
                .text("attemptId");
        standIns.pay(attemptId).expect(200);
        sale.awaitStatus(orderId, "PAID");
        return attemptId;
    }

    /** Returns the id of a refund that Stripe refuses until these examples are closed. */
    private String refusedRefund() {
        String orderId = unpaidOrder();
        paidAtStripe(orderId);
        standIns.setFaults("stripe", sale.id(), Fault.NO_FUNDS);
        String refundId = client.operator()
                .send(Request.post("/admin/orders/" + orderId + "/refund"))
                .expect(200)
                .text("refundId");
        eventually()
                .until(() -> client.operator()
                        .order(orderId)
                        .json()
                        .at("/refunds/0/status")
                        .asString()
                        .equals("FAILED"));
        return refundId;
    }

    private Map<String, String> unmatchedPayment() {
        Payment stray = Payment.of(Sale.unusedIdLike(unpaidOrder()), 1);
        client.payments().report(stray).expect(200);
        return Map.of("orderId", stray.orderId(), "paymentId", stray.paymentId());
    }

    private static String newKey() {
        return UUID.randomUUID().toString();
    }
}
