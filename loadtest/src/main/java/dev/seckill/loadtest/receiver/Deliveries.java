package dev.seckill.loadtest.receiver;

import dev.seckill.loadtest.generator.engine.JsonFields;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Records the {@link System#nanoTime} at which each order's {@code order.paid} event was first acknowledged. */
public final class Deliveries {
    private final String saleId;
    private final Map<String, Long> nanosByOrder = new ConcurrentHashMap<>();

    Deliveries(String saleId) {
        this.saleId = saleId;
    }

    public int count() {
        return nanosByOrder.size();
    }

    public long countBy(long nanos) {
        return nanosByOrder.values().stream().filter(at -> at - nanos <= 0).count();
    }

    /** Returns the time of the latest delivery, and throws if there was none. */
    public long lastNanos() {
        return Collections.max(nanosByOrder.values());
    }

    void add(String event) {
        if (JsonFields.find(event, "type").equals("order.paid")
                && JsonFields.find(event, "saleId").equals(saleId)) {
            nanosByOrder.putIfAbsent(JsonFields.find(event, "orderId"), System.nanoTime());
        }
    }
}
