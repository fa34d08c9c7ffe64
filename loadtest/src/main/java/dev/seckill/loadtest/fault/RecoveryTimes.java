package dev.seckill.loadtest.fault;

import static java.util.Comparator.comparing;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.store.Ledger;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Calculates from the call history how long a fault affected the buyers. */
record RecoveryTimes(CallHistory history, String saleId) {

    /** A single success does not show recovery, because some of the buckets may still be unavailable. */
    private static final int CLAIMS_IN_A_ROW = 20;

    /** Returns how long after the given time a run of claims began that started with a success and had no failure. */
    Optional<Duration> sellingAfter(Instant time) {
        Instant complete = history.completeUntil();
        List<Call> claims = history.of(saleId, Action.CLAIM)
                .filter(claim -> claim.sentAt().isAfter(time) && claim.sentAt().isBefore(complete))
                .sorted(comparing(Call::sentAt))
                .toList();
        return IntStream.rangeClosed(0, claims.size() - CLAIMS_IN_A_ROW)
                .mapToObj(first -> claims.subList(first, first + CLAIMS_IN_A_ROW))
                .filter(row -> row.getFirst().accepted() && row.stream().noneMatch(Call::inDoubt))
                .map(row -> Duration.between(time, row.getFirst().answeredAt()))
                .findFirst();
    }

    /**
     * Returns the longest time between a claim's acceptance and its order, which shows how long a consumer was down.
     */
    Duration longestWaitForOrder(Ledger ledger) {
        return history.of(saleId, Action.CLAIM)
                .filter(Call::accepted)
                .flatMap(
                        claim -> ledger
                                .order(claim.orderId())
                                .map(order -> Duration.between(claim.answeredAt(), order.createdAt()))
                                .stream())
                .reduce(Duration.ZERO, BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
}
