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
}
