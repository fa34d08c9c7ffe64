package dev.seckill.gateway.limit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Ticker;
import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.gateway.address.CidrMap;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.redis.RedisExecutor;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Limits the claims from each IPv4 address or IPv6 /64, first in this gateway's memory and then across all gateways. */
@Component
public class AddressRateLimiter {
    private static final int ADDRESSES_MAX = 1 << 19;
    private static final RedisScript<Long> SHARED_LIMIT = RedisExecutor.script("address_limit", Long.class);

    private final int perSecond;
    private final CidrMap<Integer> exceptions;
    private final RedisExecutor redis;
    private final Map<Lane, TokenBucketTable> tables;

    public AddressRateLimiter(AddressLimitProperties limits, RedisExecutor redis, Ticker ticker) {
        this.perSecond = limits.perSecond();
        this.exceptions = new CidrMap<>(
                "seckill.address-limit.ranges",
                limits.ranges().stream()
                        .collect(toMap(AddressLimitProperties.Range::cidr, AddressLimitProperties.Range::perSecond)));
        this.redis = redis;
        this.tables = Lane.each(lane -> new TokenBucketTable(ADDRESSES_MAX, ticker));
    }

    public boolean tryAcquire(Lane lane, IpAddress address) {
        int limit = limitOf(address);
        return requireNonNull(tables.get(lane)).tryAcquire(address.subscriber(), limit, limit);
    }

    /** Counts the claim in Redis, where all gateways count. The future fails if Redis does not answer. */
    public CompletableFuture<Boolean> tryAcquireAcrossGateways(Lane lane, IpAddress address) {
        List<String> counter = List.of(new LaneKeys(lane).addressCounter(Long.toHexString(address.subscriber())));
        String limit = Integer.toString(limitOf(address));
        return redis.callAsync(template -> template.execute(SHARED_LIMIT, counter, limit) == 1);
    }

    private int limitOf(IpAddress address) {
        Integer exception = exceptions.find(address);
        return exception == null ? perSecond : exception;
    }
}
