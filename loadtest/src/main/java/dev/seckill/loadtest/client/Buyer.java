package dev.seckill.loadtest.client;

import java.util.Map;

/** A signed-in buyer. The address is sent as X-Forwarded-For, which a local stack trusts from loopback. */
public record Buyer(SeckillClient client, String id, String token, String address) {

    public Buyer from(String otherAddress) {
        return new Buyer(client, id, token, otherAddress);
    }

    /** Returns the same buyer at an unused address, so that the per-address rate limit does not apply. */
    public Buyer fromNewAddress() {
        return from(SimulatedAddresses.next());
    }

    public Reply claim(String saleId) {
        return send(claimOf(saleId));
    }

    public Reply claim(String saleId, int quantity) {
        return send(claimOf(saleId).json(Map.of("quantity", quantity)));
    }

    public Reply enter(String saleId, int quantity) {
        return send(Request.post(entryIn(saleId)).json(Map.of("quantity", quantity)));
    }

    public Reply standing(String saleId) {
        return send(Request.get(entryIn(saleId)));
    }

    public Reply leave(String saleId) {
        return send(Request.delete(entryIn(saleId)));
    }

    public Reply order(String orderId) {
        return send(Request.get("/orders/" + orderId));
    }

    public Reply orders() {
        return send(Request.get("/orders"));
    }

    public Reply orders(String saleId) {
        return send(Request.get("/orders?saleId=" + saleId));
    }

    public Reply cancel(String orderId) {
        return send(Request.post("/orders/" + orderId + "/cancel"));
    }

    /** Sends the request with this buyer's token and address. */
    public Reply send(Request request) {
        return client.send(request.bearer(token).header("X-Forwarded-For", address));
    }

    @Override
    public String toString() {
        return id;
    }

    private static Request claimOf(String saleId) {
        return Request.post("/sales/" + saleId + "/claims");
    }

    private static String entryIn(String saleId) {
        return "/sales/" + saleId + "/entry";
    }
}
