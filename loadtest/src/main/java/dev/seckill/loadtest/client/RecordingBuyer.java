package dev.seckill.loadtest.client;

import dev.seckill.loadtest.client.Call.Action;

/** A buyer in one sale, whose calls are recorded in a history. The sale must have the price of {@link NewSale}. */
public record RecordingBuyer(Buyer buyer, String saleId, CallHistory history) {

    public RecordingBuyer fromNewAddress() {
        return new RecordingBuyer(buyer.fromNewAddress(), saleId, history);
    }

    public Call claim(int quantity) {
        return history.record(intent(Action.CLAIM, "", quantity), () -> buyer.claim(saleId, quantity));
    }

    /** Reads the order until it has left that status. */
    public Call watch(String orderId, String whileStatus) {
        return Retry.until(
                call -> !call.inDoubt() && !call.answer().equals(whileStatus),
                () -> history.record(intent(Action.READ, orderId, 0), () -> buyer.order(orderId)));
    }

    /** Reads the order until it is written. The server holds each read for as long as the order is queued. */
    public Call awaitWritten(String orderId) {
        Request read = Request.get("/orders/" + orderId).header("Prefer", "wait=10");
        return Retry.until(
                call -> !call.inDoubt()
                        && call.status() != 429
                        && !call.answer().equals("QUEUED"),
                () -> history.record(intent(Action.READ, orderId, 0), () -> buyer.send(read)));
    }

    public Call cancel(String orderId) {
        return Retry.whileInDoubt(() -> history.record(intent(Action.CANCEL, orderId, 0), () -> buyer.cancel(orderId)));
    }

    /** Has the provider repeat the payment notice until it gets an answer, as real providers do. */
    public Call pay(Payment payment) {
        PaymentProvider provider = buyer.client().payments();
        return Retry.whileInDoubt(
                () -> history.record(intent(Action.PAY, payment.paymentId(), 0), () -> provider.report(payment)));
    }

    private Call.Intent intent(Action action, String subject, int quantity) {
        return new Call.Intent(action, saleId, buyer.id(), subject, quantity);
    }
}
