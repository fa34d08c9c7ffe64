package dev.seckill.loadtest.client;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** The body of {@code POST /admin/sales}. Each method returns a changed copy. */
public record NewSale(Map<String, Object> fields) {

    public static final long PRICE = 19_900;
    public static final String CURRENCY = "CNY";

    /** A sale of a new product that opened a minute ago and ends in an hour. */
    public static NewSale withStock(int stock) {
        Instant now = Instant.now();
        return new NewSale(Map.of())
                .with("productId", "product-" + UUID.randomUUID())
                .with("title", "Phone")
                .with("price", PRICE)
                .with("currency", CURRENCY)
                .with("stock", stock)
                .startsAt(now.minus(Duration.ofMinutes(1)))
                .endsAt(now.plus(Duration.ofHours(1)));
    }

    public static NewSale ofVouchers(int stock) {
        return withStock(stock)
                .with("kind", "VOUCHER")
                .with("title", "Dinner for two")
                .with("faceValue", 2 * PRICE);
    }

    /** A draw that takes entries at once, and is drawn in half an hour unless its start is moved. */
    public static NewSale drawOf(int stock) {
        return withStock(stock).with("mode", "DRAW").startsAt(Instant.now().plus(Duration.ofMinutes(30)));
    }

    public NewSale startsAt(Instant time) {
        return with("startsAt", time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    public NewSale endsAt(Instant time) {
        return with("endsAt", time.truncatedTo(ChronoUnit.MILLIS).toString());
    }

    public NewSale buckets(int buckets) {
        return with("buckets", buckets);
    }

    public NewSale maxQuantity(int units) {
        return with("maxQuantity", units);
    }

    /** Orders expire after exactly this long, with no grace time. */
    public NewSale expiringAfter(Duration window) {
        return with("paymentWindowSeconds", window.toSeconds()).with("paymentGraceSeconds", 0);
    }

    public NewSale with(String field, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(fields);
        changed.put(field, value);
        return new NewSale(Collections.unmodifiableMap(changed));
    }

    public NewSale without(String field) {
        Map<String, Object> changed = new LinkedHashMap<>(fields);
        changed.remove(field);
        return new NewSale(Collections.unmodifiableMap(changed));
    }
}
