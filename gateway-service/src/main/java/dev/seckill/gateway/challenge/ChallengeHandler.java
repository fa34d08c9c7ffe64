package dev.seckill.gateway.challenge;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.limit.BuyerRateLimiter;
import dev.seckill.gateway.snapshot.SnapshotCache;
import io.netty.handler.codec.http.HttpMethod;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Answers a buyer's requests for a sale's challenge and for a pass, in the gateway itself. */
@Component
public class ChallengeHandler implements RequestHandler {

    private static final int SOLUTION_CHARACTERS_MAX = 12_000;

    private final ShadowProperties shadow;
    private final TokenVerifiers tokens;
    private final BuyerRateLimiter limiter;
    private final SnapshotCache snapshots;
    private final ChallengeService challenges;

    ChallengeHandler(
            ShadowProperties shadow,
            TokenVerifiers tokens,
            BuyerRateLimiter limiter,
            SnapshotCache snapshots,
            ChallengeService challenges) {
        this.shadow = shadow;
        this.tokens = tokens;
        this.limiter = limiter;
        this.snapshots = snapshots;
        this.challenges = challenges;
    }

    @Override
    public boolean matches(ClientRequest request) {
        ChallengePath path = ChallengePath.of(Uris.pathOf(request.uri()));
        return path != null && path.method().equals(request.method());
    }

    @Override
    public CompletableFuture<Reply> handle(ClientRequest request) {
        Lane lane = shadow.laneOf(request.headers());
        ChallengePath path = requireNonNull(ChallengePath.of(Uris.pathOf(request.uri())));
        return tokens.buyers(lane).check(request.headers()).orProblem().thenCompose(buyer -> {
            limiter.acquire(lane, buyer.subject());
            SaleSnapshot sale = snapshots.sales(lane).require(path.saleId()).snapshot();
            return path.method().equals(HttpMethod.GET)
                    ? completedFuture(Reply.uncached(challenges.challenge(sale, buyer.subject())))
                    : request.body()
                            .get()
                            .thenCompose(body -> challenges.pass(sale, buyer.subject(), solutionIn(body)))
                            .thenApply(Reply::uncached);
        });
    }

    private static String solutionIn(byte[] bytes) {
        JsonBody body = JsonBody.parse(bytes);
        JsonBody.Field<String> solution = body.text("solution", SOLUTION_CHARACTERS_MAX);
        body.refuseOtherFields();
        return solution.required();
    }
}
