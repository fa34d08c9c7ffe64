package dev.seckill.common.sale;

/** What a sale sells, and how its winners are chosen. None of it can change once the sale exists. */
public record Offer(String productId, Kind kind, Mode mode) {
    public enum Kind {
        GOODS,
        VOUCHER
    }

    public enum Mode {
        FIRST_COME,
        DRAW
    }
}
