package dev.seckill.loadtest.store;

import java.time.Instant;

/**
 * A sale as the catalogue has it.
 *
 * @param closed the sale has ended, and its keys in Redis have been deleted
 */
public record StoredSale(
        String id,
        int stock,
        int buckets,
        int database,
        int table,
        String switchPosition,
        Instant endsAt,
        boolean closed) {

    public boolean hasEnded() {
        return closed || switchPosition.equals("ENDED") || !Instant.now().isBefore(endsAt);
    }

    public String ordersTable() {
        return "orders_" + table;
    }
}
