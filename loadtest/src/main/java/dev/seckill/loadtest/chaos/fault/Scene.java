package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Bucket;
import dev.seckill.loadtest.audit.Databases;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.audit.Sale;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** A sale with buyers at work, as a fault finds it. */
public record Scene(
        LocalStack stack, Operator operator, Sale sale, History history, ReplyDropper proxy, RandomGenerator random) {

    private static final Duration PATIENCE = Duration.ofSeconds(60);

    public static void waitUntil(String what, BooleanSupplier condition) {
        Await.require(PATIENCE, what, condition);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new LauncherException("The fault did not strike as intended: " + otherwise + ".");
        }
    }

    Databases databases() {
        return new Databases(stack, Lane.REAL);
    }

    long epoch() {
        return databases().counters(sale).epoch();
    }

    long ordersWritten() {
        return databases().counters(sale).lastPosition();
    }

    List<Bucket> buckets() {
        try (Redis redis = Redis.of(stack)) {
            return redis.buckets(Lane.REAL, sale.id());
        }
    }

    /** The instances of a service, such as {@code seckill-1} and {@code seckill-2}. */
    List<String> instancesOf(String service) {
        return stack.names().stream()
                .filter(name -> name.startsWith(service + "-"))
                .toList();
    }

    long claimsSince(Instant time, Predicate<Call> kind) {
        return history.of(sale.id(), Call.Action.CLAIM)
                .filter(claim -> claim.sentAt().isAfter(time))
                .filter(kind)
                .count();
    }

    void awaitAccepted(int claims) {
        Instant start = Instant.now();
        waitUntil(claims + " more claims were accepted", () -> claimsSince(start, Call::accepted) >= claims);
    }

    /** With any outcome. */
    void awaitAnswered(int claims) {
        Instant start = Instant.now();
        waitUntil(claims + " more claims were made", () -> claimsSince(start, claim -> true) >= claims);
    }

    long awaitRebuildAfter(long epoch) {
        waitUntil("the sale was rebuilt", () -> epoch() > epoch);
        return epoch();
    }
}
