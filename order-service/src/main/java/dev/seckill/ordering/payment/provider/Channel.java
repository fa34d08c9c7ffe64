package dev.seckill.ordering.payment.provider;

import java.time.Duration;

/**
 * A way to pay at a provider, such as by QR code or in an app.
 *
 * @param lifetime for how long the provider honours the link, code or parameters that it gives out
 */
public record Channel(String name, Kind kind, Duration lifetime, boolean needsOpenId) {
    public enum Kind {
        REDIRECT,
        QR_CODE,
        APP
    }

    public Channel(String name, Kind kind, Duration lifetime) {
        this(name, kind, lifetime, false);
    }
}
