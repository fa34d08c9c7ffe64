package dev.seckill.loadtest.baseline.shop;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;

/** One buyer's attempt to buy one unit. Order ids rise with time, as Seckill's do, so inserts append to the index. */
record Purchase(String saleId, String buyerId, String orderId) {
    static Purchase attempt(String saleId, String buyerId) {
        HexFormat hex = HexFormat.of();
        String orderId = hex.toHexDigits(System.currentTimeMillis())
                + hex.toHexDigits(ThreadLocalRandom.current().nextLong());
        return new Purchase(saleId, buyerId, orderId);
    }
}
