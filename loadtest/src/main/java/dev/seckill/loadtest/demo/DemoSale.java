package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Request;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** The operator's steps in the demo. They do not depend on the clock, so a slow machine only takes longer. */
record DemoSale(Operator operator, String id) {

    static final Duration SHORT_WINDOW = Duration.ofSeconds(1);

    /** The countdown is long enough for the bans to take effect before the sale starts. */
    private static final Duration COUNTDOWN = Duration.ofSeconds(2);

    private static final Duration PAYMENT_WINDOW = Duration.ofMinutes(10);
    private static final Duration RETRY_LIMIT = Duration.ofMinutes(1);

    /** Creates the sale with a start that is far off, and with its expiry held. */
    static DemoSale announce(Operator operator, DemoSize size) {
        return new DemoSale(
                operator,
                operator.open(NewSale.withStock(size.units())
                        .with("title", "Demo phone")
                        .startsAt(Instant.now().plus(Duration.ofMinutes(30)))
                        .expiringAfter(PAYMENT_WINDOW)
                        .with("holdExpiry", true)
                        .with("allowRebuy", false)
                        .with("maxClaimsPerSecond", size.claimsPerSecond())
                        .with("burst", size.burst())));
    }

    /** Moves the start of the sale to a moment from now, and returns it. */
    Instant startCountdown() {
        Instant startsAt = Instant.now().plus(COUNTDOWN).truncatedTo(ChronoUnit.MILLIS);
        edit(Map.of("startsAt", startsAt.toString()));
        return startsAt;
    }

    /**
     * Clearing the hold gives each unpaid order the payment window of that moment. The sale is paused while the window
     * is short, so that no new order gets it.
     */
    void expireUnpaidOrders() {
        send(Request.post(route() + "/pause"));
        edit(Map.of("holdExpiry", false, "paymentWindowSeconds", SHORT_WINDOW.toSeconds()));
        edit(Map.of("paymentWindowSeconds", PAYMENT_WINDOW.toSeconds()));
        send(Request.post(route() + "/resume"));
    }

    private void edit(Map<String, ?> patch) {
        send(Request.patch(route()).json(patch));
    }

    private void send(Request change) {
        operator.sendWithRetries(change, RETRY_LIMIT).expect(200);
    }

    private String route() {
        return "/admin/sales/" + id;
    }
}
