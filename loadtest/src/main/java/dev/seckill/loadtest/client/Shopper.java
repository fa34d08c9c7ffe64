package dev.seckill.loadtest.client;

import dev.seckill.loadtest.client.Call.Action;

/** A buyer in one sale, whose every call goes into a history. The sale has the price of {@link NewSale}. */
public record Shopper(Buyer buyer, String saleId, History history) {

    public Shopper fromNewAddress() {
        return new Shopper(buyer.fromNewAddress(), saleId, history);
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

    public Call cancel(String orderId) {
        return Retry.whileInDoubt(() -> history.record(intent(Action.CANCEL, orderId, 0), () -> buyer.cancel(orderId)));
    }

    /** Has the provider report the payment until it gets an answer, as real ones do. */
    public Call pay(Payment payment) {
        PaymentProvider provider = buyer.client().payments();
        return Retry.whileInDoubt(
                () -> history.record(intent(Action.PAY, payment.paymentId(), 0), () -> provider.report(payment)));
    }

    private Call.Intent intent(Action action, String subject, int quantity) {
        return new Call.Intent(action, saleId, buyer.id(), subject, quantity);
    }
}
