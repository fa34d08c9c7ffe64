package dev.seckill.common.money;

import java.math.BigDecimal;
import java.util.Currency;

/** Converts between ISO 4217's minor units and amounts as people write them, such as 199.00. */
public final class MajorUnits {
    private MajorUnits() {}

    public static BigDecimal of(long minorUnits, String currency) {
        return BigDecimal.valueOf(minorUnits, digitsOf(currency));
    }

    /** Throws an {@link ArithmeticException} if the amount has a fraction of a minor unit. */
    public static long toMinor(BigDecimal amount, String currency) {
        return amount.movePointRight(digitsOf(currency)).longValueExact();
    }

    public static int digitsOf(String currency) {
        return Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
    }
}
