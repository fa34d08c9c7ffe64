package dev.seckill.gateway.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ticker;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.address.IpAddress;
import java.security.SecureRandom;
import java.util.Map;
import org.springframework.stereotype.Component;

/** Limits each buyer's requests other than claims and new entries, which pass through the claim filters instead. */
@Component
public class BuyerRateLimiter {
    static final String NAME = "buyer";
    private static final int BUYERS_MAX = 1 << 18;

    /** Keeps an address apart from a buyer whose id has the same bytes. */
    private static final long ADDRESS_MARK = -1;

    /**
     * The hash key is secret, because a client could otherwise choose an id that shares another buyer's token bucket.
     */
    private final HashFunction hash = Hashing.sipHash24(new SecureRandom().nextLong(), new SecureRandom().nextLong());

    private final Map<Lane, TokenBucketTable> tables;
    private final int perSecond;
    private final LimitMetrics metrics;
    private final Problem tooMany;

    BuyerRateLimiter(BuyerLimitProperties limit, LimitMetrics metrics, Ticker ticker) {
        this.perSecond = limit.perSecond();
        this.tables = Lane.each(lane -> new TokenBucketTable(BUYERS_MAX, ticker));
        this.metrics = metrics;
        this.tooMany = Problem.of(ErrorCode.RATE_LIMITED, "A buyer may send " + perSecond + " requests a second.");
    }

    /** Counts one request, and throws the problem to answer if the buyer has exceeded the limit. */
    public void acquire(Lane lane, String buyerId) {
        acquire(lane, hash.hashBytes(buyerId.getBytes(UTF_8)).asLong());
    }

    /** The same for someone who is still signing in, and so is known only by their address. */
    public void acquire(IpAddress address) {
        acquire(Lane.REAL, hash.hashLong(address.subscriber()).asLong() ^ ADDRESS_MARK);
    }

    private void acquire(Lane lane, long key) {
        if (perSecond > 0 && !requireNonNull(tables.get(lane)).tryAcquire(key, perSecond, 2.0 * perSecond)) {
            throw metrics.refuse(lane, NAME, tooMany);
        }
    }
}
