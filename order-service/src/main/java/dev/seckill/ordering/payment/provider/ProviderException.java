package dev.seckill.ordering.payment.provider;

import com.google.common.base.Ascii;
import org.jspecify.annotations.Nullable;

/** A call to a provider has failed, or a notice is not from it. The message may be shown to buyers and logged. */
public final class ProviderException extends RuntimeException {
    private static final int MESSAGE_MAX = 200;

    private final Kind kind;

    public enum Kind {
        /** The provider has understood the request, and has not acted on it. */
        REFUSED,
        /** A rate limit or the circuit breaker has held the request back. */
        BUSY,
        /** The provider may or may not have acted. */
        UNAVAILABLE,
        FORGED
    }

    public ProviderException(Kind kind, @Nullable String message) {
        super(Ascii.truncate(String.valueOf(message).replaceAll("\\p{Cntrl}+", " "), MESSAGE_MAX, "..."));
        this.kind = kind;
    }

    /** Sorts an HTTP error. A 401 or 403 may mean that the shop's key is wrong, which says nothing about the request itself. */
    public static ProviderException ofStatus(int status, @Nullable String message) {
        return new ProviderException(
                switch (status) {
                    case 429 -> Kind.BUSY;
                    case 400, 402, 404 -> Kind.REFUSED;
                    default -> Kind.UNAVAILABLE;
                },
                message);
    }

    public Kind kind() {
        return kind;
    }
}
