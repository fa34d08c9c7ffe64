package dev.seckill.loadtest.fault.injection;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.Poll;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.BackgroundTasks;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Faults that interrupt a draw while another sale is selling. The seed alone must still decide who wins. */
public final class DrawFaults {
    private static final int ENTRANTS = 900;
    private static final int UNITS = 700;
    private static final int ENTERING_AT_ONCE = 20;
    private static final int ATTEMPTS = 4;

    private final FaultContext context;
    private final Operator operator;
    private final String saleId;
    private final Map<String, Buyer> entrants;

    private DrawFaults(FaultContext context) {
        this.context = context;
        this.operator = context.operator();
        this.saleId = operator.open(NewSale.drawOf(UNITS));
        this.entrants = IntStream.range(0, ENTRANTS)
                .mapToObj(number -> operator.client().buyer("entrant-" + number))
                .collect(toMap(Buyer::id, buyer -> buyer));
        Queue<Buyer> outside = new ConcurrentLinkedQueue<>(entrants.values());
        Parallel.forEach(
                Collections.nCopies(ENTERING_AT_ONCE, outside),
                queue ->
                        Stream.generate(queue::poll).takeWhile(Objects::nonNull).forEach(this::enter));
    }

    public static InjectedFault killHalfWay(FaultContext context) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            var draw = new DrawFaults(context);
            long granted = draw.freezeHalfWay();
            if (granted > 0 && granted < UNITS) {
                context.stack().kill("seckill-1");
                context.stack().start("seckill-1");
                return draw.verified(
                        Instant.now(), "seckill-1 died with %d of a draw's %d units claimed".formatted(granted, UNITS));
            }
            context.stack().thaw("seckill-1");
            draw.operator.end(draw.saleId);
        }
        throw new LauncherException("No draw was caught half-way in " + ATTEMPTS + " attempts.");
    }

    /** Flushes Redis twice: once the entries are stored, and again while the winners' claims are being made. */
    public static InjectedFault flush(FaultContext context) {
        var draw = new DrawFaults(context);
        FaultContext.waitUntil("the entries were stored", () -> draw.stored() == ENTRANTS);
        try (RedisConnection redis = RedisConnection.of(context.stack())) {
            redis.commands().flushall();
            // Redis has forgotten these entries, but repeating them must not create second ones.
            draw.entrants.values().stream().limit(ENTERING_AT_ONCE).forEach(draw::enter);
            long granted = draw.freezeHalfWay();
            redis.commands().flushall();
            context.stack().thaw("seckill-1");
            return draw.verified(
                    Instant.now(),
                    "Redis was flushed with %d entries stored, and again with %d of %d units claimed"
                            .formatted(ENTRANTS, granted, UNITS));
        }
    }

    private void enter(Buyer buyer) {
        FaultContext.waitUntil(
                "an entry was taken",
                () -> buyer.fromNewAddress().enter(saleId, 1).status() == 202);
    }

    private long stored() {
        return context.databases()
                .inShardOf(
                        context.databases().sale(saleId),
                        mysql -> mysql.sql("SELECT COUNT(*) FROM entries WHERE sale_id = ?")
                                .param(saleId)
                                .query(Long.class)
                                .single());
    }

    /** Starts the draw and freezes the seckill service during it. Returns the units that had been claimed by then. */
    private long freezeHalfWay() {
        try (RedisConnection redis = RedisConnection.of(context.stack());
                BackgroundTasks operators = new BackgroundTasks()) {
            String bucket = redis.buckets(Lane.REAL, saleId).getFirst().key();
            operators.add(() -> operator.startNow(saleId));
            Poll.until(
                    Duration.ofSeconds(30),
                    Duration.ofMillis(1),
                    () -> !"0".equals(redis.commands().hget(bucket, "taken")));
            context.stack().freeze("seckill-1");
            return redis.buckets(Lane.REAL, saleId).stream()
                    .mapToLong(each -> each.units("taken"))
                    .sum();
        }
    }

    private InjectedFault verified(Instant overAt, String proof) {
        FaultContext.waitUntil(
                "the winners' orders were written", () -> operator.books(saleId).pendingPayment() == UNITS);
        List<String> order = new Seed(operator.sale(saleId).expect(200).text("seed")).inOrder(entrants.keySet());
        Set<String> winners = operator.orders(saleId).stream()
                .map(written -> written.path("buyerId").asString())
                .collect(toSet());
        check(winners.equals(Set.copyOf(order.subList(0, UNITS))), "other buyers have won than the seed says");
        check(stored() == ENTRANTS, "an entry is missing or repeated");
        for (int place = UNITS; place < ENTRANTS; place++) {
            Reply standing = requireNonNull(entrants.get(order.get(place))).standing(saleId);
            check(
                    standing.json().path("position").asInt(0) == place - UNITS + 1,
                    "place " + (place + 1) + " reads " + standing);
        }
        AuditResult audit = context.audit(saleId);
        check(audit.passed(), audit.findings().toString());
        operator.end(saleId).expect(200);
        return new InjectedFault(overAt, proof + "; the seed's winners won, and the rest kept their places");
    }

    private void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new LauncherException("The draw %s went wrong: %s.".formatted(saleId, otherwise));
        }
    }
}
