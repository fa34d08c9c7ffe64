package dev.seckill.ordering.payment.statement;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a statement compares with the ledger.
 *
 * @param from null, like {@code to}, if the statement has no rows and no period was given
 * @param onlyHere what the ledger has in the period, and the statement lacks
 * @param onTwoOrders one item for each order that shares its payment id with another
 */
record StatementReport(
        String provider,
        @Nullable Instant from,
        @Nullable Instant to,
        int rows,
        int matched,
        List<Difference> onlyThere,
        List<Difference> onlyHere,
        List<Difference> onTwoOrders,
        List<Difference> otherAmount,
        List<Fee> fees) {

    /** A payment or refund. The parts of a side that does not have it are null. */
    record Difference(
            StatementLine.Kind type,
            String paymentId,
            @Nullable String orderId,
            @Nullable String refundId,
            @Nullable Long amount,
            @Nullable String currency,
            @Nullable Long line,
            @Nullable Long statementAmount,
            @Nullable String statementCurrency,
            @Nullable Long fee) {}

    record Fee(String currency, long amount) {}
}
