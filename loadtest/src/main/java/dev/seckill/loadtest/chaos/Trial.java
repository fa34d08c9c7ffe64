package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.Databases;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.audit.HistoryRules;
import dev.seckill.loadtest.audit.Ledger;
import dev.seckill.loadtest.audit.Sale;
import dev.seckill.loadtest.chaos.fault.Scene;
import dev.seckill.loadtest.chaos.fault.Strike;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.Shopper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * One scenario on one seed: a sale under traffic, the fault, and the checks. A second, side sale is paused all through
 * the fault, to show that no fault opens it.
 */
final class Trial implements AutoCloseable {

    private static final Duration PAYMENT_WINDOW = Duration.ofSeconds(2);
    private static final Duration SETTLE_LIMIT = Duration.ofSeconds(30);
    private static final int SIDE_STOCK = 1_000;
    private static final int CLAIMS_AT_A_CLOSED_DOOR = 5;
    private static final int WINNERS_WHO_RETURN = 10;

    private final Stage stage;
    private final Scenario scenario;
    private final History history;
    private final SplittableRandom random;
    private final int stock;
    private final SeckillClient client;
    private final Operator operator;
    private final Entrance entrance;
    private final Auditor auditor;

    Trial(Stage stage, Scenario scenario, long seed, History history) {
        this.stage = stage;
        this.scenario = scenario;
        this.history = history;
        this.random = new SplittableRandom(31 * seed + scenario.name().hashCode());
        this.stock = random.nextInt(400, 700);
        this.client = SeckillClient.of(stage.stack());
        this.operator = client.operator();
        this.entrance = new Entrance(stage.stack(), client, history);
        this.auditor = new Auditor(stage.stack(), Lane.REAL, SETTLE_LIMIT);
    }

    Result run() {
        Controls sale = open(NewSale.withStock(stock).buckets(4 << random.nextInt(4)));
        Controls side = open(NewSale.withStock(SIDE_STOCK).buckets(4));
        side.pause();
        Recovery recovery = new Recovery(history, sale.saleId());

        Strike strike;
        try (Traffic traffic = new Traffic(stock)) {
            traffic.start(entrance, sale.saleId(), side.saleId(), random.split());
            strike = strike(sale, traffic);
            Scene.waitUntil(
                    "selling resumed",
                    () -> recovery.sellingAfter(strike.overAt()).isPresent());
            workTheSwitches(sale, side);
            traffic.finish();
        }

        List<Finding> findings = new ArrayList<>(sellTheRest(sale.saleId()));
        Audit audit = auditor.audit(sale.saleId());
        findings.addAll(withHistory(audit, stock));
        findings.addAll(withHistory(auditor.audit(side.saleId()), SIDE_STOCK));
        sale.end();
        return new Result(
                scenario,
                Stream.of(sale, side)
                        .flatMap(each -> history.of(each.saleId()))
                        .filter(Call::accepted)
                        .count(),
                recovery.sellingAfter(strike.overAt()).orElseThrow(),
                recovery.longestWaitForOrder(audit.view().ledger()),
                strike.proof(),
                findings.stream().distinct().toList());
    }

    @Override
    public void close() {
        client.close();
    }

    private Controls open(NewSale sale) {
        String saleId = operator.open(sale.maxQuantity(FreshBuyers.LOT_MAX).expiringAfter(PAYMENT_WINDOW));
        for (String gateway : stage.stack().gatewayUrls()) {
            Scene.waitUntil(
                    "every gateway knew the sale",
                    () -> client.at(gateway).sale(saleId).status() == 200);
        }
        return new Controls(operator, saleId, history);
    }

    /** The fault meets claims, payments, cancellations and a change of stock, all under way. */
    private Strike strike(Controls sale, Traffic traffic) {
        String saleId = sale.saleId();
        Sale entry = new Databases(stage.stack(), Lane.REAL).sale(saleId);
        int leadIn = random.nextInt(30, 70);
        Scene.waitUntil(
                "the sale was in full swing",
                () -> history.of(saleId).filter(Call::accepted).count() >= leadIn
                        && Stream.of(Action.PAY, Action.CANCEL)
                                .allMatch(action -> history.of(saleId, action).anyMatch(call -> call.status() == 200)));
        traffic.alongside(() -> {
            sale.adjustStock(20);
            sale.adjustStock(-10);
        });
        Await.elapse(Duration.ofMillis(random.nextInt(100)));
        return scenario.fault()
                .strike(new Scene(stage.stack(), operator, entry, history, stage.proxy(), random.split()));
    }

    private void workTheSwitches(Controls sale, Controls side) {
        side.resume();
        sale.pause();
        knock(sale);
        sale.resume();
        Scene.waitUntil(
                "the side sale sold",
                () -> entrance.newBuyer(side.saleId()).claim(1).accepted());
        side.end();
        knock(side);
    }

    /** At once, while the gateways still take the sale for open, so that Redis has to do the refusing. */
    private void knock(Controls closed) {
        List<Shopper> buyers = Stream.generate(() -> entrance.newBuyer(closed.saleId()))
                .limit(CLAIMS_AT_A_CLOSED_DOOR)
                .toList();
        Parallel.forEach(buyers, buyer -> buyer.claim(1));
    }

    private List<Finding> sellTheRest(String saleId) {
        boolean atRest = Await.until(SETTLE_LIMIT, () -> {
            Books books = operator.books(saleId);
            return books.balanced() && books.queued() == 0 && books.pendingPayment() == 0;
        });
        Audit audit = auditor.audit(saleId);
        if (!audit.passed()) {
            return audit.findings();
        }
        Books reported = operator.books(saleId);
        if (!atRest || !reported.equals(audit.view().books())) {
            return List.of(Finding.Kind.DRIFT.about(
                    "books",
                    1,
                    "The sale should be at rest. The services report %s, and the stores have %s.",
                    reported,
                    audit.view().books()));
        }
        List<Finding> findings = new FreshBuyers(entrance, saleId).buyExactly(reported.available());
        audit.view()
                .ledger()
                .ordersThat(Ledger.Order::isSold)
                .limit(WINNERS_WHO_RETURN)
                .forEach(order -> entrance.buyer(order.buyerId(), saleId).claim(1));
        return findings;
    }

    private List<Finding> withHistory(Audit audit, int initialStock) {
        List<Call> calls = history.of(audit.view().sale().id()).toList();
        return Stream.concat(
                        audit.findings().stream(),
                        HistoryRules.check(calls, initialStock, audit.view().ledger()).stream())
                .toList();
    }
}
