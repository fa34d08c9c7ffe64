package dev.seckill.ordering.payment.provider.stripe;

import com.google.common.math.LongMath;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.ordering.payment.provider.ProviderException;
import java.math.BigDecimal;
import java.util.Set;

/** Converts amounts for the currencies in which Stripe does not count in ISO 4217's minor units. */
final class StripeAmounts {
    private static final Set<String> NO_DECIMALS = Set.of(
            "BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF", "VND", "VUV", "XAF", "XOF", "XPF");

    /** Stripe wants the last of these currencies' digits to be 0. */
    private static final Set<String> THREE_DECIMALS = Set.of("BHD", "JOD", "KWD", "OMR", "TND");

    private StripeAmounts() {}

    static long toStripe(long minorUnits, String currency) {
        if (minorUnits % step(currency) != 0) {
            throw new ProviderException(
                    ProviderException.Kind.REFUSED,
                    "Stripe takes %s only in multiples of %s."
                            .formatted(currency, MajorUnits.of(step(currency), currency)));
        }
        return MajorUnits.of(minorUnits, currency)
                .movePointRight(digitsOf(currency))
                .longValueExact();
    }

    static long fromStripe(long amount, String currency) {
        return MajorUnits.toMinor(BigDecimal.valueOf(amount, digitsOf(currency)), currency);
    }

    static long step(String currency) {
        int usable = Math.min(2, digitsOf(currency));
        return LongMath.pow(10, Math.max(0, MajorUnits.digitsOf(currency) - usable));
    }

    private static int digitsOf(String currency) {
        return NO_DECIMALS.contains(currency) ? 0 : THREE_DECIMALS.contains(currency) ? 3 : 2;
    }
}
