package dev.seckill.gateway.warmup;

import dev.seckill.common.caller.Secret;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.routing.ClaimForwarder;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.SnapshotCache;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Warms up the JIT compiler before a scheduled start. A sale peaks in its first seconds, when an idle JVM has compiled
 * nothing yet, so a cold gateway first runs practice sales through the shadow lane, which uses the same code as the
 * real lane in every service.
 */
@Component
class WarmUpTask {
    private static final Logger log = LoggerFactory.getLogger(WarmUpTask.class);

    /** After this many claims, the JIT compilers have done most of their work. */
    private static final long CLAIMS_WHEN_WARM = 100_000;

    /**
     * The warm-up ends this long before the start, so that the last practice sale is purged and JIT compilation
     * settles.
     */
    private static final Duration QUIET_BEFORE_START = Duration.ofSeconds(5);

    private static final Duration WORTHWHILE = Duration.ofSeconds(10);

    private final SnapshotCache snapshots;
    private final ClaimForwarder forwarder;
    private final Environment environment;
    private final Duration lead;
    private final ServerProperties server;
    private final Clock clock;

    WarmUpTask(
            SnapshotCache snapshots,
            ClaimForwarder forwarder,
            WarmUpProperties warmUp,
            ShadowProperties shadow,
            ServerProperties server,
            Environment environment,
            Clock clock) {
        this.snapshots = snapshots;
        this.forwarder = forwarder;
        this.lead = shadow.enabled() ? warmUp.lead() : Duration.ZERO;
        this.server = server;
        this.environment = environment;
        this.clock = clock;
    }

    @Scheduled(fixedDelayString = "1s")
    void warmIfDue() {
        Integer port = environment.getProperty("local.server.port", Integer.class);
        Optional<Instant> deadline = nextStart()
                .filter(start -> start.isBefore(clock.instant().plus(lead)))
                .map(start -> start.minus(QUIET_BEFORE_START));
        if (port == null
                || isWarm()
                || deadline.isEmpty()
                || deadline.get().isBefore(clock.instant().plus(WORTHWHILE))) {
            return;
        }
        log.info("Warming up through the shadow lane until {} at the latest", deadline.get());
        try (var client = new WarmUpClient(
                new InetSocketAddress(ownHost(), port),
                Secret.named(TokenVerifiers.PRESSURE_TEST_SECRET, environment),
                clock)) {
            while (!isWarm() && clock.instant().plusSeconds(1).isBefore(deadline.get())) {
                new WarmUpSale(client, deadline.get(), clock).run();
            }
        }
        log.info("Warmed up with {} claims", forwarder.forwarded());
    }

    private boolean isWarm() {
        return forwarder.forwarded() >= CLAIMS_WHEN_WARM;
    }

    private Optional<Instant> nextStart() {
        long now = clock.millis();
        return snapshots.sales(Lane.REAL).latestFirst().stream()
                .map(CachedSale::snapshot)
                .takeWhile(sale -> sale.terms().window().startsAt().toEpochMilli() > now)
                .filter(sale -> sale.stateAt(now, false) == SaleState.SCHEDULED)
                .map(sale -> sale.terms().firstStart())
                .min(Comparator.naturalOrder());
    }

    private InetAddress ownHost() {
        InetAddress bound = server.getAddress();
        return bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    }
}
