package dev.seckill.loadtest.chaos.fault;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Crowd;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.draw.Seed;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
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

/** A draw, beside the sale that is selling, meets a fault. The seed alone must still decide who wins. */
public final class Draws {
    private static final int ENTRANTS = 900;
    private static final int UNITS = 700;
    private static final int ENTERING_AT_ONCE = 20;
    private static final int ATTEMPTS = 4;

    private final Scene scene;
    private final Operator operator;
    private final String saleId;
    private final Map<String, Buyer> entrants;

    private Draws(Scene scene) {
        this.scene = scene;
        this.operator = scene.operator();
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

    public static Strike killHalfWay(Scene scene) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            var draw = new Draws(scene);
            long granted = draw.freezeHalfWay();
            if (granted > 0 && granted < UNITS) {
                scene.stack().kill("seckill-1");
                scene.stack().start("seckill-1");
                return draw.verified(
                        Instant.now(), "seckill-1 died with %d of a draw's %d units claimed".formatted(granted, UNITS));
            }
            scene.stack().thaw("seckill-1");
            draw.operator.end(draw.saleId);
        }
        throw new LauncherException("No draw was caught half-way in " + ATTEMPTS + " attempts.");
    }

    /** Once before the draw, when the entries are stored, and once while its winners are claimed for. */
    public static Strike flush(Scene scene) {
        var draw = new Draws(scene);
        Scene.waitUntil("the entries were stored", () -> draw.stored() == ENTRANTS);
        try (Redis redis = Redis.of(scene.stack())) {
            redis.commands().flushall();
            // A repeat finds no trace of the first entry in Redis, and must not make a second.
            draw.entrants.values().stream().limit(ENTERING_AT_ONCE).forEach(draw::enter);
            long granted = draw.freezeHalfWay();
            redis.commands().flushall();
            scene.stack().thaw("seckill-1");
            return draw.verified(
                    Instant.now(),
                    "Redis was flushed with %d entries stored, and again with %d of %d units claimed"
                            .formatted(ENTRANTS, granted, UNITS));
        }
    }

    private void enter(Buyer buyer) {
        Scene.waitUntil(
                "an entry was taken",
                () -> buyer.fromNewAddress().enter(saleId, 1).status() == 202);
    }

    private long stored() {
        return scene.databases().inShardOf(scene.databases().sale(saleId), sql -> {
            try (PreparedStatement count = sql.prepareStatement("SELECT COUNT(*) FROM entries WHERE sale_id = ?")) {
                count.setString(1, saleId);
                ResultSet row = count.executeQuery();
                return row.next() ? row.getLong(1) : 0;
            }
        });
    }

    /** Returns the units that had been claimed by then. */
    private long freezeHalfWay() {
        try (Redis redis = Redis.of(scene.stack());
                Crowd operators = new Crowd()) {
            String bucket = redis.buckets(Lane.REAL, saleId).getFirst().key();
            operators.add(() -> operator.startNow(saleId));
            Instant deadline = Instant.now().plusSeconds(30);
            while ("0".equals(redis.commands().hget(bucket, "taken"))
                    && Instant.now().isBefore(deadline)) {
                Await.elapse(Duration.ofMillis(1));
            }
            scene.stack().freeze("seckill-1");
            return redis.buckets(Lane.REAL, saleId).stream()
                    .mapToLong(each -> each.units("taken"))
                    .sum();
        }
    }

    private Strike verified(Instant overAt, String proof) {
        Scene.waitUntil(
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
        Audit audit = new Auditor(scene.stack(), Lane.REAL, Duration.ofSeconds(30)).audit(saleId);
        check(audit.passed(), audit.findings().toString());
        operator.end(saleId).expect(200);
        return new Strike(overAt, proof + "; the seed's winners won, and the rest kept their places");
    }

    private void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new LauncherException("The draw %s went wrong: %s.".formatted(saleId, otherwise));
        }
    }
}
