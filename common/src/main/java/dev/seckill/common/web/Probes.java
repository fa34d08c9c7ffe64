package dev.seckill.common.web;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.context.SmartLifecycle;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Liveness and readiness. Neither looks at a store: a service whose store is down still answers what it can, and says
 * why it cannot do the rest.
 */
@RestController
class Probes implements SmartLifecycle {
    /** Two of the gateway's health checks. */
    private static final Duration NOTICE = Duration.ofSeconds(1);

    private final ApplicationAvailability availability;
    private volatile boolean running;

    Probes(ApplicationAvailability availability) {
        this.availability = availability;
    }

    @GetMapping("/livez")
    ResponseEntity<Map<String, String>> live() {
        return verdict(availability.getLivenessState() == LivenessState.CORRECT);
    }

    @GetMapping("/readyz")
    ResponseEntity<Map<String, String>> ready() {
        return verdict(running && availability.getReadinessState() == ReadinessState.ACCEPTING_TRAFFIC);
    }

    @Override
    public void start() {
        running = true;
    }

    /** Keeps answering while the gateways learn that this instance is leaving, so that no request meets a closed port. */
    @Override
    public void stop() {
        running = false;
        Uninterruptibles.sleepUninterruptibly(NOTICE);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private static ResponseEntity<Map<String, String>> verdict(boolean up) {
        return ResponseEntity.status(up ? 200 : 503).body(Map.of("status", up ? "UP" : "DOWN"));
    }
}
