package dev.seckill.loadtest.bench.seller;

import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.store.MysqlConnection;
import java.util.List;

/** A server that the benchmark buys from: Seckill or one of the baselines. */
public interface Seller {
    String name();

    Endpoint endpoint();

    /** Returns every process that works on this seller's requests, including the stores. */
    Processes processes();

    /** Returns the id of a new sale, once it is on offer. */
    String open(int stock);

    /** Counts the units in the sale's orders in MySQL, without asking the seller. */
    long unitsStored(String saleId);

    MysqlConnection mysql();

    /** Returns the name of the table with the sale's orders, qualified by its schema. */
    String ordersTable(String saleId);

    default List<String> unpaidOrders(String saleId) {
        return mysql().column("SELECT id FROM %s WHERE sale_id = '%s' AND status = 'PENDING_PAYMENT'"
                .formatted(ordersTable(saleId), saleId));
    }

    default long ordersPaid(String saleId) {
        return mysql().number("SELECT COUNT(*) FROM %s WHERE sale_id = '%s' AND status = 'PAID'"
                .formatted(ordersTable(saleId), saleId));
    }

    /** Ends the sale, and leaves no work behind that would slow the next measurement. */
    void close(String saleId);
}
