package dev.seckill.common.ledger;

import java.math.BigInteger;

/**
 * A sale's money in one currency. The shop keeps what was received and is not refunded, owed or unmatched.
 *
 * @param owed the total of refunds that are due or have failed
 * @param unmatched the total of payments that have no order, and no refund yet
 */
public record MoneyTotals(
        String currency, BigInteger received, BigInteger refunded, BigInteger owed, BigInteger unmatched) {
    public static MoneyTotals none(String currency) {
        return new MoneyTotals(currency, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO);
    }

    /** Adds the totals of another sale in the same currency. */
    public MoneyTotals plus(MoneyTotals other) {
        return new MoneyTotals(
                currency,
                received.add(other.received),
                refunded.add(other.refunded),
                owed.add(other.owed),
                unmatched.add(other.unmatched));
    }
}
