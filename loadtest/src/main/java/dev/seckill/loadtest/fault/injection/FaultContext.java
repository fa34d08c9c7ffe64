package dev.seckill.loadtest.fault.injection;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toSet;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.receiver.EventReceiver;
import dev.seckill.loadtest.store.Bucket;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.loadtest.store.StoredSale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/**
 * The running sale and the stack that a fault is injected into.
 *
 * @param sendPayingBuyer starts a new buyer who claims and pays at once, which few of the sale's other buyers do
 */
public record FaultContext(
        LocalStack stack,
        Operator operator,
        StoredSale sale,
        CallHistory history,
        ReplyDroppingProxy proxy,
        EventReceiver receiver,
        Runnable sendPayingBuyer,
        RandomGenerator random) {

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final Duration BETWEEN_PAYING_BUYERS = Duration.ofMillis(400);

    public static void waitUntil(String what, BooleanSupplier condition) {
        Await.require(TIMEOUT, what, condition);
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new LauncherException("The fault did not strike as intended: " + otherwise + ".");
        }
    }

    Databases databases() {
        return new Databases(stack, Lane.REAL);
    }

    AuditResult audit(String saleId) {
        return new Auditor(stack, Lane.REAL, Duration.ofSeconds(30)).audit(saleId);
    }

    long epoch() {
        return databases().counters(sale).epoch();
    }

    long ordersWritten() {
        return databases().counters(sale).lastPosition();
    }

    List<Bucket> buckets() {
        try (RedisConnection redis = RedisConnection.of(stack)) {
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

    /** Waits until this many more claims have ended, with any outcome. */
    void awaitAnswered(int claims) {
        Instant start = Instant.now();
        waitUntil(claims + " more claims were made", () -> claimsSince(start, claim -> true) >= claims);
    }

    /** Waits until the health reports that this part is down for a cause that contains the text, and returns the cause. */
    String awaitDown(String part, String text) {
        return Await.value(
                        TIMEOUT,
                        () -> Optional.of(operator.health()
                                        .json()
                                        .path("parts")
                                        .path(part)
                                        .path("cause")
                                        .asString(""))
                                .filter(cause -> !cause.isEmpty() && cause.contains(text)))
                .orElseThrow(() ->
                        new LauncherException("The health never blamed %s: %s".formatted(part, operator.health())));
    }

    /** Waits until a buyer who first claimed after this time has paid, and returns how long after it that was. */
    Duration awaitPurchaseAfter(Instant time) {
        waitUntil("a new buyer had claimed and paid", () -> {
            sendPayingBuyer.run();
            return Await.until(
                    BETWEEN_PAYING_BUYERS, () -> firstPurchaseAfter(time).isPresent());
        });
        return Duration.between(time, firstPurchaseAfter(time).orElseThrow());
    }

    private Optional<Instant> firstPurchaseAfter(Instant time) {
        Set<String> earlierBuyers = history.of(sale.id(), Call.Action.CLAIM)
                .filter(claim -> !claim.sentAt().isAfter(time))
                .map(Call::buyerId)
                .collect(toSet());
        return history.of(sale.id(), Call.Action.PAY)
                .filter(payment -> payment.answer().equals("PAID") && !earlierBuyers.contains(payment.buyerId()))
                .map(Call::answeredAt)
                .min(naturalOrder());
    }

    long awaitRebuildAfter(long epoch) {
        waitUntil("the sale was rebuilt", () -> epoch() > epoch);
        return epoch();
    }
}
