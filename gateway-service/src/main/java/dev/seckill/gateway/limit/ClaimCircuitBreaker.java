package dev.seckill.gateway.limit;

import com.alibaba.csp.sentinel.AsyncEntry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.config.GatewayProperties;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Uses Sentinel to cap the claims in flight and to break the circuit when calls fail. Each lane has its own cap and
 * breaker, and the shadow lane is refused first under load.
 */
@Component
public class ClaimCircuitBreaker {

    private final int inFlightMax;
    private final Map<Lane, String> resources = Lane.each(lane -> "claims-" + lane.label());
    private final AtomicInteger inFlight = new AtomicInteger();

    public ClaimCircuitBreaker(GatewayProperties properties) {
        this.inFlightMax = properties.claimsInFlightMax();
        FlowRuleManager.loadRules(Stream.of(Lane.values())
                .map(lane -> new FlowRule(resources.get(lane))
                        .setGrade(RuleConstant.FLOW_GRADE_THREAD)
                        .setCount(capOf(lane)))
                .toList());
        DegradeRuleManager.loadRules(resources.values().stream()
                // The error ratio is above one half, so that one dead instance out of two does not open the breaker.
                .map(resource -> new DegradeRule(resource)
                        .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                        .setCount(0.8)
                        .setMinRequestAmount(20)
                        .setTimeWindow(1))
                .toList());
    }

    /**
     * Returns whether the lane is below its cap. Both lanes' claims are counted, so that under load the shadow lane is
     * refused while the real lane still has room.
     */
    public boolean hasRoom(Lane lane) {
        return inFlight.get() < capOf(lane);
    }

    /**
     * Makes the call, or returns empty if Sentinel blocks it. A failed call counts towards opening the breaker, but a
     * call that returns a refusal does not.
     */
    public <T> Optional<CompletableFuture<T>> call(Lane lane, Supplier<CompletableFuture<T>> call) {
        AsyncEntry entry;
        try {
            entry = SphU.asyncEntry(resources.get(lane));
        } catch (BlockException refused) {
            return Optional.empty();
        }
        inFlight.incrementAndGet();
        return Optional.of(CompletableFuture.completedFuture(call)
                .thenCompose(Supplier::get)
                .whenComplete((reply, failure) -> {
                    inFlight.decrementAndGet();
                    entry.setError(failure);
                    entry.exit();
                }));
    }

    private int capOf(Lane lane) {
        return lane == Lane.REAL ? inFlightMax : inFlightMax / 2;
    }
}
