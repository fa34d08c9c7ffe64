package dev.seckill.gateway.admission;

import static com.google.common.base.Preconditions.checkArgument;

import com.alibaba.csp.sentinel.AsyncEntry;
import com.alibaba.csp.sentinel.SphU;
import com.alibaba.csp.sentinel.slots.block.BlockException;
import com.alibaba.csp.sentinel.slots.block.RuleConstant;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRule;
import com.alibaba.csp.sentinel.slots.block.degrade.DegradeRuleManager;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRule;
import com.alibaba.csp.sentinel.slots.block.flow.FlowRuleManager;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.admission.Verdict.Refusal;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Sentinel's cap on the claims in flight, and its circuit breaker. Each lane has its own, and the shadow lane yields. */
@Component
public class RouteGuard {
    public static final Refusal BUSY =
            Refusal.of(Problem.of(Code.UNAVAILABLE, "The service cannot take more claims just now. Try again."));

    private final int inFlightMax;
    private final Map<Lane, String> resources = Lane.each(lane -> "claims-" + lane.label());
    private final AtomicInteger inFlight = new AtomicInteger();

    RouteGuard(@Value("${seckill.claims-in-flight-max:512}") int inFlightMax) {
        checkArgument(inFlightMax >= 2, "seckill.claims-in-flight-max must be at least 2");
        this.inFlightMax = inFlightMax;
        FlowRuleManager.loadRules(Stream.of(Lane.values())
                .map(lane -> new FlowRule(resources.get(lane))
                        .setGrade(RuleConstant.FLOW_GRADE_THREAD)
                        .setCount(capOf(lane)))
                .toList());
        DegradeRuleManager.loadRules(resources.values().stream()
                // Above one half, so that one dead instance of two does not open it.
                .map(resource -> new DegradeRule(resource)
                        .setGrade(RuleConstant.DEGRADE_GRADE_EXCEPTION_RATIO)
                        .setCount(0.8)
                        .setMinRequestAmount(20)
                        .setTimeWindow(1))
                .toList());
    }

    /** Counts both lanes' claims, so that under load the shadow lane is shut out while the real one still has room. */
    boolean hasRoom(Lane lane) {
        return inFlight.get() < capOf(lane);
    }

    /** Empty if the call may not be made. A call that fails counts towards the breaker; a refusal that it brings does not. */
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
