package dev.seckill.gateway.warmup;

import dev.seckill.common.caller.Secret;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.loop.Loops;
import dev.seckill.gateway.claim.ForwardClaim;
import dev.seckill.gateway.feed.Memory;
import dev.seckill.gateway.identity.Keys;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.sale.KnownSale;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * A sale peaks in its first seconds, when a JVM that has been idle has compiled nothing. So before a scheduled start, a
 * gateway that is still cold runs practice sales through the shadow lane, which is the same code in every service.
 */
@Component
class WarmUp {
    private static final Logger log = LoggerFactory.getLogger(WarmUp.class);

    /** After this many claims the compilers have done most of what they will do. */
    private static final long CLAIMS_WHEN_WARM = 100_000;

    /** For the last practice sale to be purged, and the compilers to fall quiet. */
    private static final Duration QUIET_BEFORE_START = Duration.ofSeconds(5);

    private static final Duration WORTHWHILE = Duration.ofSeconds(10);

    private final Memory memory;
    private final ForwardClaim forwardClaim;
    private final Environment environment;
    private final Duration lead;

    WarmUp(
            Memory memory,
            ForwardClaim forwardClaim,
            ShadowSettings shadow,
            Environment environment,
            @Value("${seckill.warm-up.lead:60s}") Duration lead,
            Loops loops) {
        this.memory = memory;
        this.forwardClaim = forwardClaim;
        this.environment = environment;
        this.lead = lead;
        if (shadow.enabled()) {
            loops.every(Duration.ofSeconds(1), "warm-up", this::warmIfDue);
        }
    }

    private void warmIfDue() {
        Integer port = environment.getProperty("local.server.port", Integer.class);
        Optional<Instant> deadline = nextStart()
                .filter(start -> start.isBefore(Instant.now().plus(lead)))
                .map(start -> start.minus(QUIET_BEFORE_START));
        if (port == null
                || isWarm()
                || deadline.isEmpty()
                || deadline.get().isBefore(Instant.now().plus(WORTHWHILE))) {
            return;
        }
        log.info("Warming up through the shadow lane until {} at the latest", deadline.get());
        try (var client = new ShadowClient(
                new InetSocketAddress(ownHost(), port), Secret.named(Keys.PRESSURE_TEST_SECRET, environment))) {
            while (!isWarm() && Instant.now().plusSeconds(1).isBefore(deadline.get())) {
                new PracticeSale(client, deadline.get()).run();
            }
        }
        log.info("Warmed up with {} claims", forwardClaim.forwarded());
    }

    private boolean isWarm() {
        return forwardClaim.forwarded() >= CLAIMS_WHEN_WARM;
    }

    private Optional<Instant> nextStart() {
        long now = System.currentTimeMillis();
        return memory.sales(Lane.REAL).latestFirst().stream()
                .map(KnownSale::snapshot)
                .takeWhile(sale -> sale.terms().startsAt().toEpochMilli() > now)
                .filter(sale -> sale.stateAt(now, false) == SaleState.SCHEDULED)
                .map(sale -> sale.terms().startsAt())
                .min(Comparator.naturalOrder());
    }

    private InetAddress ownHost() {
        InetAddress bound = environment.getProperty("server.address", InetAddress.class);
        return bound == null || bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    }
}
