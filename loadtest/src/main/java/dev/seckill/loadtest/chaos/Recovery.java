package dev.seckill.loadtest.chaos;

import static java.util.Comparator.comparing;

import dev.seckill.loadtest.audit.Ledger;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.client.History;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** How long buyers felt a fault, read from the history. */
record Recovery(History history, String saleId) {

    /** One success proves little while a third of the buckets are still away. */
    private static final int CLAIMS_IN_A_ROW = 20;

    /** From that time to the first accepted claim that begins a row of claims of which none fails. */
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

    /** The longest that an accepted claim waited to be written. When a consumer dies, that is how long orders stood still. */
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
