package dev.seckill.common.ledger;

import java.math.BigInteger;

/**
 * A sale's money in one currency. What was received and is neither refunded, owed nor unmatched is the shop's.
 *
 * @param owed in refunds that are due or have failed
 * @param unmatched in payments that have no order, and no refund yet
 */
public record Money(String currency, BigInteger received, BigInteger refunded, BigInteger owed, BigInteger unmatched) {
    public static Money none(String currency) {
        return new Money(currency, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO, BigInteger.ZERO);
    }
}
