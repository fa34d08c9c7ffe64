package dev.seckill.loadtest.fault;

import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.EventRules;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.audit.HistoryRules;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Books;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.fault.injection.FaultContext;
import dev.seckill.loadtest.fault.injection.InjectedFault;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.Ledger;
import dev.seckill.loadtest.store.StoredSale;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs one scenario on one seed: a sale under traffic, the fault, and the checks. A second sale stays paused throughout
 * the fault, to show that no fault reopens it.
 */
final class ScenarioRun implements AutoCloseable {

    private static final Duration PAYMENT_WINDOW = Duration.ofSeconds(2);
    private static final Duration SETTLE_LIMIT = Duration.ofSeconds(30);

    /** An event whose delivery failed during the fault may wait 30 s for its next attempt. */
    private static final Duration EVENTS_LIMIT = Duration.ofSeconds(45);

    private static final int SIDE_STOCK = 1_000;
    private static final int CLAIMS_WHILE_CLOSED = 5;
    private static final int WINNERS_WHO_RETURN = 10;

    private final TemporaryStack temporaryStack;
    private final Scenario scenario;
    private final CallHistory history;
    private final SplittableRandom random;
    private final int stock;
    private final SeckillClient client;
    private final Operator operator;
    private final BuyerFactory buyerFactory;
    private final Auditor auditor;
    private final Queue<String> events = new ConcurrentLinkedQueue<>();

    ScenarioRun(TemporaryStack temporaryStack, Scenario scenario, long seed, CallHistory history) {
        this.temporaryStack = temporaryStack;
        this.scenario = scenario;
        this.history = history;
        this.random = new SplittableRandom(31 * seed + scenario.name().hashCode());
        this.stock = random.nextInt(400, 700);
        this.client = SeckillClient.of(temporaryStack.stack());
        this.operator = client.operator();
        this.buyerFactory = new BuyerFactory(temporaryStack.stack(), client, history);
        this.auditor = new Auditor(temporaryStack.stack(), Lane.REAL, SETTLE_LIMIT);
    }

    ScenarioResult run() {
        temporaryStack.receiver().passEventsTo(events::add);
        RecordingOperator sale = open(NewSale.withStock(stock).buckets(4 << random.nextInt(4)));
        RecordingOperator side = open(NewSale.withStock(SIDE_STOCK).buckets(4));
        side.pause();
        RecoveryTimes recovery = new RecoveryTimes(history, sale.saleId());

        InjectedFault fault;
        try (Traffic traffic = new Traffic(stock, scenario.topology().betweenArrivals())) {
            traffic.start(buyerFactory, sale.saleId(), side.saleId(), random.split());
            fault = inject(sale, traffic);
            FaultContext.waitUntil(
                    "selling resumed",
                    () -> recovery.sellingAfter(fault.overAt()).isPresent());
            pauseResumeAndEnd(sale, side);
            traffic.finish();
        }

        List<Finding> findings = new ArrayList<>(sellTheRest(sale.saleId()));
        AuditResult audit = auditor.audit(sale.saleId());
        findings.addAll(withHistory(audit, stock));
        findings.addAll(withHistory(auditor.audit(side.saleId()), SIDE_STOCK));
        findings.addAll(compareEvents(sale.saleId()));
        findings.addAll(compareEvents(side.saleId()));
        sale.end();
        return new ScenarioResult(
                scenario,
                Stream.of(sale, side)
                        .flatMap(each -> history.of(each.saleId()))
                        .filter(Call::accepted)
                        .count(),
                recovery.sellingAfter(fault.overAt()).orElseThrow(),
                recovery.longestWaitForOrder(audit.view().ledger()),
                fault.proof(),
                findings.stream().distinct().toList());
    }

    @Override
    public void close() {
        client.close();
    }

    private RecordingOperator open(NewSale sale) {
        String saleId =
                operator.open(sale.maxQuantity(RemainingStockCheck.LOT_MAX).expiringAfter(PAYMENT_WINDOW));
        for (String gateway : temporaryStack.stack().gatewayUrls()) {
            FaultContext.waitUntil(
                    "every gateway knew the sale",
                    () -> client.at(gateway).sale(saleId).status() == 200);
        }
        return new RecordingOperator(operator, saleId, history);
    }

    /** Injects the fault while claims, payments, cancellations and a stock adjustment are all in progress. */
    private InjectedFault inject(RecordingOperator sale, Traffic traffic) {
        String saleId = sale.saleId();
        StoredSale entry = new Databases(temporaryStack.stack(), Lane.REAL).sale(saleId);
        int leadIn = random.nextInt(30, 70);
        FaultContext.waitUntil(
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
                .inject(new FaultContext(
                        temporaryStack.stack(),
                        operator,
                        entry,
                        history,
                        temporaryStack.proxy(),
                        temporaryStack.receiver(),
                        () -> traffic.alongside(() -> claimAndPay(buyerFactory.newBuyer(saleId))),
                        random.split()));
    }

    private static void claimAndPay(RecordingBuyer buyer) {
        Call claim = buyer.claim(1);
        if (claim.namesAnOrder()) {
            buyer.watch(claim.orderId(), "QUEUED");
            buyer.pay(Payment.of(claim.orderId(), NewSale.PRICE));
        }
    }

    private void pauseResumeAndEnd(RecordingOperator sale, RecordingOperator side) {
        side.resume();
        sale.pause();
        claimWhileClosed(sale);
        sale.resume();
        FaultContext.waitUntil(
                "the side sale sold",
                () -> buyerFactory.newBuyer(side.saleId()).claim(1).accepted());
        side.end();
        claimWhileClosed(side);
    }

    /** Claims immediately, while the gateways still see the sale as open, so that Redis itself has to refuse. */
    private void claimWhileClosed(RecordingOperator closed) {
        List<RecordingBuyer> buyers = Stream.generate(() -> buyerFactory.newBuyer(closed.saleId()))
                .limit(CLAIMS_WHILE_CLOSED)
                .toList();
        Parallel.forEach(buyers, buyer -> buyer.claim(1));
    }

    private List<Finding> sellTheRest(String saleId) {
        boolean atRest = Await.until(SETTLE_LIMIT, () -> {
            Books books = operator.books(saleId);
            return books.balanced() && books.queued() == 0 && books.pendingPayment() == 0;
        });
        AuditResult audit = auditor.audit(saleId);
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
        List<Finding> findings = new RemainingStockCheck(buyerFactory, saleId).buyExactly(reported.available());
        audit.view()
                .ledger()
                .ordersThat(Ledger.Order::isSold)
                .limit(WINNERS_WHO_RETURN)
                .forEach(order -> buyerFactory.buyer(order.buyerId(), saleId).claim(1));
        return findings;
    }

    private List<Finding> withHistory(AuditResult audit, int initialStock) {
        List<Call> calls = history.of(audit.view().sale().id()).toList();
        return Stream.concat(
                        audit.findings().stream(),
                        HistoryRules.check(calls, initialStock, audit.view().ledger()).stream())
                .toList();
    }

    /** The ledger is read anew each time, because unpaid orders may still be expiring. */
    private List<Finding> compareEvents(String saleId) {
        var databases = new Databases(temporaryStack.stack(), Lane.REAL);
        StoredSale stored = databases.sale(saleId);
        Supplier<List<Finding>> differences = () -> EventRules.check(events, saleId, databases.ledger(stored));
        return Await.until(EVENTS_LIMIT, () -> differences.get().isEmpty()) ? List.of() : differences.get();
    }
}
