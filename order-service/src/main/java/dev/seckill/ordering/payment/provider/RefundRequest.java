package dev.seckill.ordering.payment.provider;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Money to give back. A provider refunds once for each key.
 *
 * @param paymentAmount the amount of the whole payment
 * @param isRepeat whether an earlier call with this key may have reached the provider
 */
public record RefundRequest(
        String key,
        String paymentId,
        long amount,
        long paymentAmount,
        String currency,
        @Nullable String providerRefundId,
        boolean isRepeat) {

    private static final Pattern OWN_KEY = Pattern.compile("r[0-9a-zA-Z]{25}(_[0-9]+)?");

    /** A refund that has failed for good needs a new key, or the provider would only repeat that answer. */
    public static String keyOf(String refundId, int retries) {
        return retries == 0 ? refundId : refundId + "_" + retries;
    }

    public static boolean isOwnKey(String key) {
        return OWN_KEY.matcher(key).matches();
    }
}
