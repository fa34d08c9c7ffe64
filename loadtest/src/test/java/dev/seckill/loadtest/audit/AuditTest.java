package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.LOST_CLAIM;
import static dev.seckill.loadtest.audit.Finding.Kind.LOST_ORDER;
import static dev.seckill.loadtest.audit.Finding.Kind.MONEY;
import static dev.seckill.loadtest.audit.Finding.Kind.OVERSOLD;
import static dev.seckill.loadtest.audit.Finding.Kind.PHANTOM;
import static dev.seckill.loadtest.audit.Finding.Kind.STRANDED;
import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.Retry;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.fault.CommandRun;
import dev.seckill.loadtest.fault.SharedStack;
import dev.seckill.loadtest.store.Bucket;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.loadtest.store.StoredSale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("integration")
class AuditTest {

    private static final int STOCK = 3;

    private final LocalStack stack = SharedStack.stack();
    private final SeckillClient client = SeckillClient.of(stack);
    private final Databases databases = new Databases(stack, Lane.REAL);
    private final CallHistory history = new CallHistory();
    private final List<String> sales = new ArrayList<>();

    @AfterEach
    void endTheSales() {
        stack.thaw("seckill-1");
        try (client) {
            sales.forEach(
                    saleId -> await().until(() -> client.operator().end(saleId).status() == 200));
        }
    }

    @Test
    void aSoundSaleBalancesWhileOpenAndAfterItsKeysAreGone() {
        StoredSale sale = saleWithUnitsSold(2);
        CommandRun open = audit(sale.id());
        client.operator().end(sale.id()).expect(200);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> databases.sale(sale.id()).closed());
        CommandRun closed = audit(sale.id());

        assertThat(open.output())
                .containsPattern("Available +1 ")
                .containsPattern("Sold +2 ")
                .contains("The books balance.");
        assertThat(closed.output())
                .containsPattern("Available +0 ")
                .containsPattern("Unsold +1 ")
                .contains("The books balance.");
        assertThat(List.of(open.exitCode(), closed.exitCode())).containsOnly(0);
    }

    @Test
    void aSaleThatNeverRestsPassesToo() {
        String saleId = open(NewSale.withStock(100_000).expiringAfter(Duration.ofSeconds(1)));
        AtomicInteger buyers = new AtomicInteger();
        try (BackgroundTasks tasks = new BackgroundTasks()) {
            tasks.add(() -> {
                while (buyers.get() < 20_000 && !Thread.currentThread().isInterrupted()) {
                    client.buyer("buyer-" + buyers.incrementAndGet()).claim(saleId);
                }
            });
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> databases.ledger(databases.sale(saleId)).units(order -> !order.isLive()) > 0);

            assertThat(new Auditor(stack, Lane.REAL, Duration.ofSeconds(30))
                            .audit(saleId)
                            .findings())
                    .isEmpty();
            assertThat(tasks.isDone()).as("the buyers had finished").isFalse();
        }
    }

    @Test
    void aShadowSaleIsFoundOnlyInItsOwnLane() {
        String saleId = client.shadow().operator().open(NewSale.withStock(STOCK));

        assertThat(audit(saleId, "--shadow").output())
                .containsPattern("Available +3 ")
                .contains("The books balance.");
        assertThat(audit(saleId)).isEqualTo(new CommandRun(1, "seckill: The real lane has no sale " + saleId + ".\n"));
    }

    @Test
    void anOversoldUnitIsReported() {
        StoredSale sale = saleWithUnitsSold(STOCK);
        plantInLedger(sale, """
                INSERT INTO {orders} (id, sale_id, buyer_id, quantity, amount, currency, status, live, created_at)
                VALUES ('planted', ?, 'one-too-many', 1, 0, 'CNY', 'PAID', TRUE, UTC_TIMESTAMP())""");

        CommandRun run = audit(sale.id(), "--wait", "1");

        assertThat(OVERSOLD.countIn(findings(sale))).isEqualTo(1);
        assertThat(run.output()).contains("OVERSOLD: Live orders hold 4 units of a stock of 3.");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void aStrandedUnitIsReported() {
        StoredSale sale = saleWithUnitsSold(2);
        plantInRedis(sale, -1);

        assertThat(findings(sale)).extracting(Finding::kind, Finding::count).containsExactly(tuple(STRANDED, 1));
    }

    @Test
    void aUnitFromNowhereIsReported() {
        StoredSale sale = saleWithUnitsSold(2);
        plantInRedis(sale, 1);

        assertThat(findings(sale)).extracting(Finding::kind, Finding::count).containsExactly(tuple(PHANTOM, 1));
    }

    @Test
    void aLostOrderIsReportedFromTheStoresAndFromWhatItsBuyerWasTold() {
        StoredSale sale = saleWithUnitsSold(2);
        plantInLedger(sale, "DELETE FROM {orders} WHERE sale_id = ? AND position = 1");

        List<Finding> fromHistory = HistoryRules.check(history.of(sale.id()).toList(), STOCK, databases.ledger(sale));

        assertThat(LOST_ORDER.countIn(findings(sale))).isEqualTo(1);
        assertThat(LOST_CLAIM.countIn(fromHistory)).isEqualTo(1);
    }

    @Test
    void aDroppedPaymentIsReported() {
        StoredSale sale = saleWithUnitsSold(1);
        plantInLedger(sale, "DELETE FROM payments WHERE sale_id = ?");

        assertThat(findings(sale)).extracting(Finding::kind).containsExactly(MONEY);
    }

    private String open(NewSale sale) {
        sales.add(client.operator().open(sale));
        return sales.getLast();
    }

    private StoredSale saleWithUnitsSold(int units) {
        String saleId = open(NewSale.withStock(STOCK));
        for (int i = 0; i < units; i++) {
            RecordingBuyer buyer = new RecordingBuyer(client.buyer("buyer-" + i), saleId, history);
            String orderId = Retry.whileInDoubt(() -> buyer.claim(1)).orderId();
            buyer.watch(orderId, "QUEUED");
            buyer.pay(Payment.of(orderId, NewSale.PRICE));
        }
        assertThat(new Auditor(stack, Lane.REAL, Duration.ofSeconds(30))
                        .audit(saleId)
                        .findings())
                .isEmpty();
        return databases.sale(saleId);
    }

    /** The reconciler would otherwise repair the planted error before the auditor saw it. */
    private void holdTheReconciler() {
        stack.freeze("seckill-1");
    }

    private void plantInLedger(StoredSale sale, String statement) {
        holdTheReconciler();
        int rows = databases.inShardOf(
                sale,
                mysql -> mysql.sql(statement.replace("{orders}", sale.ordersTable()))
                        .param(sale.id())
                        .update());
        assertThat(rows).isOne();
    }

    private void plantInRedis(StoredSale sale, int units) {
        holdTheReconciler();
        try (RedisConnection redis = RedisConnection.of(stack)) {
            Bucket fullest = Collections.max(redis.buckets(Lane.REAL, sale.id()), comparingInt(Bucket::available));
            redis.commands().hincrby(fullest.key(), "available", units);
        }
    }

    private List<Finding> findings(StoredSale sale) {
        return new Auditor(stack, Lane.REAL, Duration.ofMillis(500))
                .audit(sale.id())
                .findings();
    }

    private static CommandRun audit(String... arguments) {
        return CommandRun.ofSeckill(
                Stream.concat(Stream.of("audit", "--dir", SharedStack.folder().toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
