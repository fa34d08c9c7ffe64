package dev.seckill.loadtest.demo;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.CallFailed;
import dev.seckill.loadtest.client.CtrlC;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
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
    private final Scale scale;
    private final Screen screen;
    private final SeckillClient client;
    private final Operator operator;
    private final History history = new History();
    private final Deque<Runnable> tidying = new ArrayDeque<>();

    Demo(LocalStack stack, Scale scale, Screen screen) {
        this.stack = stack;
        this.scale = scale;
        this.screen = screen;
        this.client = SeckillClient.of(stack);
        this.operator = client.operator();
    }

    /** Whether the books balance. */
    boolean run() {
        screen.heading("The sale");
        Audience audience = Audience.of(scale.buyers(), client);
        audience.blacklisted().forEach(this::ban);
        Instant startsAt = Instant.now().plus(scale.countdown());
        String saleId = announce(startsAt);
        screen.line(
                "%,d buyers, %d scripts and %d blacklisted callers are about to click, again and again.",
                audience.buyers().size(),
                audience.scripts().size(),
                audience.blacklisted().size());
        screen.blank();
        try (Rush rush = new Rush(scale, audience, saleId, history)) {
            narrate(rush, startsAt);
        }

        List<Call> claims = history.of(saleId, Action.CLAIM).toList();
        new Funnel(funnel(saleId, claims)).print(screen);
        new Latencies(history.of(saleId).toList()).print(screen);
        Audit audit = new Auditor(stack, Lane.REAL, SETTLE_LIMIT).audit(saleId);
        var verdict =
                new Verdict(scale, audience, history.of(saleId).toList(), startsAt, operator.books(saleId), audit);
        return verdict.print(screen);
    }

    @Override
    public void close() {
        try (client) {
            CtrlC.shielded(() -> tidying.forEach(this::tidy));
        }
    }

    private void tidy(Runnable step) {
        try {
            step.run();
        } catch (CallFailed e) {
            screen.line("Could not tidy up: %s", String.valueOf(e.getMessage()));
        }
    }

    private String announce(Instant startsAt) {
        String saleId = operator.open(NewSale.withStock(scale.units())
                .with("title", "Demo phone")
                .startsAt(startsAt)
                .expiringAfter(scale.paymentWindow())
                .with("allowRebuy", false)
                .with("maxClaimsPerSecond", scale.claimsPerSecond())
                .with("burst", scale.claimsPerSecond() / 4));
        tidying.push(() -> operator.end(saleId).expect(200));
        screen.line(
                "Sale %s: %,d phones, one for each buyer, with %d s to pay.",
                saleId, scale.units(), scale.paymentWindow().toSeconds());
        return saleId;
    }

    private void ban(Buyer caller) {
        CtrlC.shielded(() -> {
            String banId = operator.banBuyer(caller.id()).expect(201).text("id");
            tidying.push(() -> operator.liftBan(banId).expect(204));
        });
    }

    private void narrate(Rush rush, Instant startsAt) {
        rush.start();
        screen.event(startsAt, "The first clicks come early.");
        waitUntil(rush, "the sale started", () -> Instant.now().isAfter(startsAt));
        screen.event(startsAt, "The sale opens, after %,d clicks.", rush.clicks());
        waitUntil(rush, "the units were claimed", () -> rush.winners() >= scale.units());
        screen.event(startsAt, "All %,d phones are claimed. One winner in ten will not pay.", scale.units());
        waitUntil(rush, "an unpaid unit was sold again", () -> rush.winners() > scale.units());
        screen.event(startsAt, "Unpaid orders expire, and other buyers get those phones.");
        waitUntil(rush, "every unit was paid for", () -> rush.paid() >= scale.units());
        screen.event(startsAt, "Every phone is paid for. The clicks go on.");
        waitUntil(rush, "the audience had finished", () -> rush.everyoneHasTried() && rush.finish());
        screen.event(startsAt, "The crowd gives up, after %,d clicks.", rush.clicks());
    }

    private static void waitUntil(Rush rush, String what, BooleanSupplier condition) {
        Await.require(STEP_LIMIT, what, () -> {
            rush.throwIfAClientFailed();
            return condition.getAsBoolean();
        });
    }

    /** A gateway reports its counts once a second, so the last of them may be on their way. */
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
