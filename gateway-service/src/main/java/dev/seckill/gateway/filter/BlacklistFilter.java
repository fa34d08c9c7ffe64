package dev.seckill.gateway.filter;

import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.filter.Verdict.Refusal;
import dev.seckill.gateway.snapshot.SnapshotCache;
import java.time.Clock;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Layer 4 refuses a banned buyer or address. */
@Component
@Order(400)
class BlacklistFilter implements ClaimFilter {
    private static final Refusal BLACKLISTED = Refusal.of(ErrorCode.BLACKLISTED);

    /**
     * A buyer or address that matches the Bloom filter is refused while Redis is down, because letting the claim
     * through could give a banned buyer a unit.
     */
    private static final Refusal UNKNOWN =
            Refusal.of(Problem.of(ErrorCode.UNAVAILABLE, "The blacklist cannot be read just now. Try again."));

    private final SnapshotCache snapshots;
    private final Clock clock;

    BlacklistFilter(SnapshotCache snapshots, Clock clock) {
        this.snapshots = snapshots;
        this.clock = clock;
    }

    @Override
    public Verdict check(ClaimContext claim) {
        return Verdict.of(snapshots
                .blacklist(claim.lane())
                .isBanned(claim.claimant().buyerId(), claim.address(), clock.millis())
                .handle((banned, failure) -> failure != null ? UNKNOWN : banned ? BLACKLISTED : Verdict.PASS));
    }
}
