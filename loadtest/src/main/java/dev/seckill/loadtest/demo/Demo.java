package dev.seckill.loadtest.demo;

import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.CallFailedException;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** One whole sale on a running stack. Closing it ends the sale and lifts its bans. */
final class Demo implements AutoCloseable {

    private static final Duration STEP_LIMIT = Duration.ofMinutes(3);
    private static final Duration SETTLE_LIMIT = Duration.ofSeconds(20);

    private final LocalStack stack;
    private final DemoSize size;
    private final DemoPrinter printer;
    private final SeckillClient client;
    private final Operator operator;
    private final CallHistory history = new CallHistory();
    private final Deque<Runnable> cleanUpSteps = new ArrayDeque<>();

    Demo(LocalStack stack, DemoSize size, DemoPrinter printer) {
        this.stack = stack;
        this.size = size;
        this.printer = printer;
        this.client = SeckillClient.of(stack);
        this.operator = client.operator();
    }

    /** Runs the sale, and returns whether the books balance. */
    boolean run() {
        printer.heading("The sale");
        DemoBuyers callers = DemoBuyers.of(size.buyers(), client);
        callers.blacklisted().forEach(this::ban);
        DemoSale sale = announce();
        String saleId = sale.id();
        printer.line(
                "%,d buyers, %d scripts and %d blacklisted callers are about to click, again and again.",
                callers.buyers().size(),
                callers.scripts().size(),
                callers.blacklisted().size());
        printer.blank();
        Instant startsAt;
        try (DemoTraffic traffic = new DemoTraffic(size, callers, saleId, history)) {
            traffic.start();
            waitUntil(traffic, "the first clicks were answered", () -> traffic.clicks() > 0);
            startsAt = sale.startCountdown();
            narrate(traffic, sale, startsAt);
        }

        List<Call> claims = history.of(saleId, Action.CLAIM).toList();
        new FunnelReport(funnel(saleId, claims)).print(printer);
        new LatencyReport(history.of(saleId).toList(), startsAt).print(printer);
        AuditResult audit = new Auditor(stack, Lane.REAL, SETTLE_LIMIT).audit(saleId);
        var verdict =
                new BooksReport(size, callers, history.of(saleId).toList(), startsAt, operator.books(saleId), audit);
        return verdict.print(printer);
    }

    @Override
    public void close() {
        try (client) {
            CtrlCHandler.uninterruptibly(() -> cleanUpSteps.forEach(this::cleanUp));
        }
    }

    private void cleanUp(Runnable step) {
        try {
            step.run();
        } catch (CallFailedException e) {
            printer.line("Could not tidy up: %s", String.valueOf(e.getMessage()));
        }
    }

    private DemoSale announce() {
        DemoSale sale = DemoSale.announce(operator, size);
        cleanUpSteps.push(() -> operator.end(sale.id()).expect(200));
        printer.line("Sale %s: %,d phones, one for each buyer.", sale.id(), size.units());
        return sale;
    }

    private void ban(Buyer caller) {
        CtrlCHandler.uninterruptibly(() -> {
            String banId = operator.banBuyer(caller.id()).expect(201).text("id");
            cleanUpSteps.push(() -> operator.liftBan(banId).expect(204));
        });
    }

    private void narrate(DemoTraffic traffic, DemoSale sale, Instant startsAt) {
        printer.event(startsAt, "The first clicks come early.");
        waitUntil(traffic, "the sale started", () -> Instant.now().isAfter(startsAt));
        printer.event(startsAt, "The sale opens, after %,d clicks.", traffic.clicks());
        waitUntil(traffic, "the units were claimed", () -> traffic.winners() >= size.units());
        printer.event(startsAt, "All %,d phones are claimed. One winner in ten will not pay.", size.units());
        waitUntil(traffic, "the winners had paid or left", () -> traffic.paid() + traffic.unpaid() >= size.units());
        printer.event(
                startsAt,
                "%,d winners have paid. The operator gives the other %,d a last %d s.",
                traffic.paid(),
                traffic.unpaid(),
                DemoSale.SHORT_WINDOW.toSeconds());
        sale.expireUnpaidOrders();
        waitUntil(traffic, "an unpaid unit was sold again", () -> traffic.winners() > size.units());
        printer.event(startsAt, "Unpaid orders expire, and other buyers get those phones.");
        waitUntil(traffic, "every unit was paid for", () -> traffic.paid() >= size.units());
        printer.event(startsAt, "Every phone is paid for. The clicks go on.");
        waitUntil(traffic, "the audience had finished", () -> traffic.everyoneHasTried() && traffic.finish());
        printer.event(startsAt, "The crowd gives up, after %,d clicks.", traffic.clicks());
    }

    private static void waitUntil(DemoTraffic traffic, String what, BooleanSupplier condition) {
        Await.require(STEP_LIMIT, what, () -> {
            traffic.throwIfAClientFailed();
            return condition.getAsBoolean();
        });
    }

    /** Waits for the complete counts, because a gateway reports them only once a second. */
    private JsonNode funnel(String saleId, List<Call> claims) {
        long answered = claims.stream().filter(claim -> claim.status() != 0).count();
        Supplier<JsonNode> read = () -> operator.funnel(saleId).expect(200).json();
        return Await.value(
                        SETTLE_LIMIT,
                        () -> Optional.of(read.get())
                                .filter(funnel -> funnel.required("requests").asLong() >= answered))
                .orElseGet(read);
    }
}
