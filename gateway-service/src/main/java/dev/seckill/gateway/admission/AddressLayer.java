package dev.seckill.gateway.admission;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.gateway.address.Address;
import dev.seckill.gateway.address.Ranges;
import dev.seckill.gateway.admission.Verdict.Refusal;
import dev.seckill.gateway.limit.BucketTable;
import dev.seckill.gateway.redis.Gateways;
import dev.seckill.gateway.redis.Redis;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Layer 2: has this address had its share? */
@Component
class AddressLayer {
    private static final int ADDRESSES_MAX = 1 << 19;
    private static final RedisScript<Long> SHARED_LIMIT = Redis.script("address_limit", Long.class);
    private static final Refusal LIMITED = Refusal.of(Code.IP_LIMITED);
    private static final Refusal UNCOUNTED =
            Refusal.of(Problem.of(Code.UNAVAILABLE, "Redis is not answering. Try again."));

    private final int perSecond;
    private final Ranges<Integer> exceptions;
    private final Redis redis;
    private final Gateways gateways;
    private final Map<Lane, BucketTable> tables = Lane.each(lane -> new BucketTable(ADDRESSES_MAX));

    AddressLayer(AddressLimits limits, Redis redis, Gateways gateways) {
        this.perSecond = limits.perSecond();
        this.exceptions = new Ranges<>(
                "seckill.address-limit.ranges",
                limits.ranges().stream().collect(toMap(AddressLimits.Range::cidr, AddressLimits.Range::perSecond)));
        this.redis = redis;
        this.gateways = gateways;
    }

    @Nullable
    Refusal judge(Lane lane, Address address) {
        return requireNonNull(tables.get(lane)).take(address.subscriber(), limitOf(address)) ? null : LIMITED;
    }

    /** For a claim that has passed every layer. A gateway that is alone has seen all there is to count. */
    Verdict withOtherGateways(Lane lane, Address address, Verdict.Admitted admitted) {
        if (gateways.alive() == 1) {
            return admitted;
        }
        List<String> counter = List.of(new LaneKeys(lane).addressCounter(Long.toHexString(address.subscriber())));
        String limit = Integer.toString(limitOf(address));
        // Refuse while Redis is away: the claim would need it too.
        return new Verdict.Undecided(redis.callAside(template -> template.execute(SHARED_LIMIT, counter, limit))
                .handle((passes, failure) -> failure != null ? UNCOUNTED : passes == 1 ? admitted : LIMITED));
    }

    private int limitOf(Address address) {
        Integer exception = exceptions.find(address);
        return exception == null ? perSecond : exception;
    }
}
