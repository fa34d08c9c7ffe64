package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.MysqlConnection;

/** A lock that a test holds in an order database, to block the services until it is released or closed. */
public final class DatabaseLock implements AutoCloseable {
    private final MysqlConnection mysql;

    private DatabaseLock(LocalStack stack, Lane lane, int database, String locking) {
        mysql = new MysqlConnection(stack.orderDatabases().get(database));
        execute("USE seckill_orders_" + database + "_" + lane);
        execute("SET autocommit = 0, lock_wait_timeout = 30");
        execute(locking);
    }

    /** Locks the sale's ledger row, which keeps its claims queued. Reads are not blocked. */
    public static DatabaseLock onSale(LocalStack stack, Sale sale) {
        int database = new Databases(stack, Lane.REAL).sale(sale.id()).database();
        return new DatabaseLock(
                stack,
                Lane.REAL,
                database,
                "SELECT id FROM ledger_sales WHERE id = '%s' FOR UPDATE".formatted(sale.id()));
    }

    public static DatabaseLock onOrder(LocalStack stack, String orderId) {
        return new DatabaseLock(
                stack,
                Lane.REAL,
                Sale.databaseOf(orderId),
                "SELECT id FROM orders_%d WHERE id = '%s' FOR UPDATE".formatted(Sale.tableOf(orderId), orderId));
    }

    /** Locks the table that has this order, which blocks every statement on it, including plain reads. */
    public static DatabaseLock onTableOf(LocalStack stack, Lane lane, String orderId) {
        return new DatabaseLock(
                stack, lane, Sale.databaseOf(orderId), "LOCK TABLES orders_%d WRITE".formatted(Sale.tableOf(orderId)));
    }

    /** Runs a statement in the transaction that holds the lock. */
    public void execute(String sql) {
        mysql.execute(sql);
    }

    /** Commits the transaction and releases its locks. */
    public void release() {
        execute("COMMIT");
        execute("UNLOCK TABLES");
    }

    @Override
    public void close() {
        mysql.close();
    }
}
