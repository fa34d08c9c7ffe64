package dev.seckill.gateway.order;

import static com.google.common.base.Preconditions.checkState;

import dev.seckill.common.id.Lane;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.limit.BuyerRateLimiter;
import dev.seckill.gateway.metrics.ReplyMetrics;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Answers a buyer's usual reads, which go to the order service in batches instead of being proxied one by one. */
@Component
public class OrderReadHandler implements RequestHandler {
    /**
     * Matches the reads that are batched. Any other form, such as a list with a limit parameter, is proxied, with the
     * same rate limit and the same answer.
     */
    private static final Pattern READ = Pattern.compile(
            "/api/v1/(?:orders/(\\w{1,64}+)(?:\\?.*)?|orders\\?saleId=(\\w{1,64}+)|sales/(\\w{1,64}+)/entry(?:\\?.*)?)");

    /** The kind of read that each group of the pattern stands for. */
    private static final List<BuyerRead.Kind> KINDS =
            List.of(BuyerRead.Kind.ORDER, BuyerRead.Kind.ORDERS_IN_SALE, BuyerRead.Kind.ENTRY);

    private final ShadowProperties shadow;
    private final TokenVerifiers tokens;
    private final BuyerRateLimiter limiter;
    private final OrderReadService reads;
    private final ReplyMetrics metrics;

    OrderReadHandler(
            ShadowProperties shadow,
            TokenVerifiers tokens,
            BuyerRateLimiter limiter,
            OrderReadService reads,
            ReplyMetrics metrics) {
        this.shadow = shadow;
        this.tokens = tokens;
        this.limiter = limiter;
        this.reads = reads;
        this.metrics = metrics;
    }

    @Override
    public boolean matches(ClientRequest request) {
        return request.method().equals(HttpMethod.GET)
                && READ.matcher(request.uri()).matches();
    }

    @Override
    public CompletableFuture<Reply> handle(ClientRequest request) {
        Lane lane = shadow.laneOf(request.headers());
        return tokens.buyers(lane).check(request.headers()).orProblem().thenCompose(buyer -> {
            limiter.acquire(lane, buyer.subject());
            List<String> prefer = request.headers().getAll("Prefer");
            // A long poll is timed separately, so that it does not look like a slow reply.
            return metrics.timed(
                    lane,
                    prefer.isEmpty() ? "buyer" : "waiting",
                    () -> reads.read(lane, parse(request.uri(), buyer.subject()), prefer)
                            .thenApply(Reply::of));
        });
    }

    private static BuyerRead parse(String uri, String buyerId) {
        Matcher read = READ.matcher(uri);
        checkState(read.matches());
        int group = 1;
        while (read.start(group) < 0) {
            group++;
        }
        return new BuyerRead(KINDS.get(group - 1), buyerId, read.group(group));
    }
}
