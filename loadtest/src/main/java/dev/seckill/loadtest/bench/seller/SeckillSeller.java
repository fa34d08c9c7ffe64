package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import dev.seckill.loadtest.store.MysqlConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Seckill as it is shipped, in the real lane and through the gateway. */
public record SeckillSeller(LocalStack stack, SeckillClient client, MysqlConnection mysql) implements Seller {
    public static final String NAME = "Seckill";
    public static final String CATALOGUE = "seckill_catalogue_real";

    /** The rate limit still checks every claim, but is too high to cap the measured rate. */
    private static final int CLAIMS_PER_SECOND = 1_000_000;

    private static final int OPENING_THREADS = 4;
    private static final Duration LONGER_THAN_A_RUN = Duration.ofHours(12);
    private static final Duration DRAINED_WITHIN = Duration.ofMinutes(2);

    /** Where a sale's orders are. */
    public record Shard(String schema, String table) {
        public String orders() {
            return schema + "." + table;
        }
    }

    public static NewSale sale(int stock) {
        return NewSale.withStock(stock)
                .endsAt(Instant.now().plus(LONGER_THAN_A_RUN))
                .expiringAfter(LONGER_THAN_A_RUN)
                .with("maxClaimsPerSecond", CLAIMS_PER_SECOND);
    }

    /** Returns a draw that takes entries at once, and is drawn when its start is moved forward. */
    public static NewSale draw(int stock) {
        return sale(stock).with("mode", "DRAW").startsAt(Instant.now().plus(Duration.ofHours(1)));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Endpoint endpoint() {
        return Endpoint.parse(stack.url());
    }

    @Override
    public Processes processes() {
        return Processes.of(stack);
    }

    @Override
    public String open(int stock) {
        return open(sale(stock));
    }

    public String open(NewSale sale) {
        return client.operator().open(sale);
    }

    /** Creates the sales, and returns their ids once the gateway knows them all. */
    public List<String> openMany(int count, int stock) {
        Operator operator = client.operator();
        List<String> saleIds = Parallel.map(
                OPENING_THREADS,
                Collections.nCopies(count, sale(stock)),
                terms -> operator.create(terms).expect(201).text("id"));
        saleIds.forEach(saleId -> Await.require(
                DRAINED_WITHIN,
                "the gateway knew sale " + saleId,
                () -> client.sale(saleId).status() == 200));
        return saleIds;
    }

    @Override
    public long unitsStored(String saleId) {
        // Every order is for one unit, and only a rejected claim has no position.
        return mysql.number(
                "SELECT COUNT(position) FROM %s WHERE sale_id = '%s'".formatted(ordersTable(saleId), saleId));
    }

    @Override
    public String ordersTable(String saleId) {
        return shardOf(saleId).orders();
    }

    @Override
    public void close(String saleId) {
        Operator operator = client.operator();
        if (!Await.until(DRAINED_WITHIN, () -> operator.books(saleId).queued() == 0)) {
            throw new LauncherException(
                    "The queue of sale %s did not drain: %s".formatted(saleId, operator.books(saleId)));
        }
        operator.end(saleId).expect(200);
    }

    /** Returns the id of a new sale that has ended, once it has been cleared out of Redis. */
    public String closedSale(int stock) {
        String saleId = open(stock);
        close(saleId);
        String readClosed = "SELECT closed FROM %s.sales WHERE id = '%s'".formatted(CATALOGUE, saleId);
        Await.require(DRAINED_WITHIN, "sale " + saleId + " had closed", () -> mysql.number(readClosed) == 1);
        return saleId;
    }

    public RequestWriter writer() {
        return new RequestWriter(endpoint(), Lane.REAL);
    }

    public Shard shardOf(String saleId) {
        String lookUp = " FROM %s.sales WHERE id = '%s'".formatted(CATALOGUE, saleId);
        return new Shard(
                "seckill_orders_" + mysql.number("SELECT shard_database" + lookUp) + "_real",
                "orders_" + mysql.number("SELECT shard_table" + lookUp));
    }
}
