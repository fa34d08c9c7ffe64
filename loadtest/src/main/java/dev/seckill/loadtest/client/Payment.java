package dev.seckill.loadtest.client;

import java.util.UUID;

/** Money that the payment provider has taken for an order. */
public record Payment(String orderId, String paymentId, long amount, String currency) {

    /** Creates a payment with the amount and currency of the order in the reply. */
    public static Payment of(Reply order) {
        return new Payment(order.orderId(), newId(), order.number("amount"), order.text("currency"));
    }

    /** A new payment in the currency of {@link NewSale}. */
    public static Payment of(String orderId, long amount) {
        return new Payment(orderId, newId(), amount, NewSale.CURRENCY);
    }

    private static String newId() {
        return "payment-" + UUID.randomUUID();
    }
}
