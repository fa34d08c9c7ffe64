package dev.seckill.gateway.web;

import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.challenge.ChallengePath;
import dev.seckill.gateway.http.ClaimPath;
import dev.seckill.gateway.http.CorsPolicy;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.limit.LargePageLimiter;
import dev.seckill.gateway.snapshot.ArchivedSaleLoader;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Clock;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Serves the routes that need no other service from memory: the sales and campaigns, the time, the OpenAPI document and CORS
 * preflights.
 */
@Component
class PublicRoutes implements NettyRouteProvider {
    private static final String SALES = "/api/v1/sales";
    private static final String CAMPAIGNS = "/api/v1/campaigns";
    private static final String TIME = "/api/v1/time";
    private static final Reply METHOD_NOT_ALLOWED = Reply.of(Problem.of(ErrorCode.METHOD_NOT_ALLOWED));

    private final ShadowProperties shadow;
    private final TokenVerifiers tokens;
    private final SnapshotCache snapshots;
    private final ArchivedSaleLoader archive;
    private final CorsPolicy cors;
    private final ApiDocument document;
    private final LargePageLimiter largePages;
    private final Clock clock;

    PublicRoutes(
            ShadowProperties shadow,
            TokenVerifiers tokens,
            SnapshotCache snapshots,
            ArchivedSaleLoader archive,
            CorsPolicy cors,
            ApiDocument document,
            LargePageLimiter largePages,
            Clock clock) {
        this.shadow = shadow;
        this.tokens = tokens;
        this.snapshots = snapshots;
        this.archive = archive;
        this.cors = cors;
        this.document = document;
        this.largePages = largePages;
        this.clock = clock;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(this::matches, (request, response) -> cors.serve(request, response, () -> answer(request)));
    }

    private boolean matches(HttpServerRequest request) {
        String path = Uris.pathOf(request.uri());
        return !belongsToAGatewayRoute(request.method(), path)
                && (path.startsWith(SALES)
                        || path.startsWith(CAMPAIGNS)
                        || path.startsWith(TIME)
                        || document.at(path) != null
                        || isPreflight(request));
    }

    private static boolean belongsToAGatewayRoute(HttpMethod method, String path) {
        ChallengePath challenge = ChallengePath.of(path);
        if (challenge != null) {
            return method.equals(challenge.method());
        }
        ClaimPath claim = ClaimPath.of(path);
        return claim != null
                && (method.equals(HttpMethod.POST)
                        || (claim.intent() == ClaimIntent.ENTRY
                                && (method.equals(HttpMethod.GET) || method.equals(HttpMethod.DELETE))));
    }

    private static boolean isPreflight(HttpServerRequest request) {
        return request.method().equals(HttpMethod.OPTIONS)
                && request.requestHeaders().contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD);
    }

    private Mono<Reply> answer(HttpServerRequest request) {
        HttpHeaders headers = request.requestHeaders();
        if (isPreflight(request)) {
            return Mono.just(cors.preflight(headers.get(HttpHeaderNames.ORIGIN)));
        }
        String path = Uris.pathOf(request.uri());
        Lane lane = shadow.laneOf(headers);
        if (ClaimPath.of(path) != null || ChallengePath.of(path) != null) {
            return Mono.just(METHOD_NOT_ALLOWED);
        }
        // A real token on a shadow request is refused, so that a misconfigured pressure test is noticed at once.
        Mono<?> signedIn = lane == Lane.SHADOW && headers.contains(HttpHeaderNames.AUTHORIZATION)
                ? Mono.fromFuture(tokens.buyers(lane).check(headers).orProblem(), true)
                : Mono.empty();
        return signedIn.then(Mono.defer(() -> read(lane, path, request)));
    }

    private Mono<Reply> read(Lane lane, String path, HttpServerRequest request) {
        if (!request.method().equals(HttpMethod.GET) && !request.method().equals(HttpMethod.HEAD)) {
            return Mono.just(METHOD_NOT_ALLOWED);
        }
        Reply file = document.at(path);
        if (file != null) {
            return Mono.just(file);
        }
        if (path.equals(TIME)) {
            return Mono.just(Reply.uncached(Map.of("now", clock.instant())));
        }
        // Anyone can ask for the shadow lane, so the rehearsal of a draft is shown only to those who have its key.
        boolean isStranger = lane == Lane.SHADOW && !request.requestHeaders().contains(HttpHeaderNames.AUTHORIZATION);
        SaleCache real = snapshots.sales(Lane.REAL);
        if (isStranger && !real.isComplete()) {
            return Mono.just(Reply.of(SaleCache.stillLoading()));
        }
        Predicate<String> isHidden = isStranger ? real::isDraft : null;
        String ifNoneMatch = request.requestHeaders().get(HttpHeaderNames.IF_NONE_MATCH);
        if (path.equals(CAMPAIGNS) || path.startsWith(CAMPAIGNS + "/")) {
            var campaigns = new CampaignHandler(lane, snapshots.sales(lane), archive, isHidden, clock);
            return path.equals(CAMPAIGNS)
                    ? campaigns.list(SaleQuery.of(request.uri()), ifNoneMatch)
                    : campaigns.one(path.substring(CAMPAIGNS.length() + 1), request.requestHeaders(), largePages);
        }
        var sales = new SaleHandler(lane, snapshots.sales(lane), archive, isHidden, clock);
        if (path.equals(SALES)) {
            return sales.list(SaleQuery.of(request.uri()), ifNoneMatch, largePages);
        }
        String saleId = path.startsWith(SALES + "/") ? path.substring(SALES.length() + 1) : "";
        return saleId.isEmpty() ? Mono.just(Reply.of(Problem.of(ErrorCode.NOT_FOUND))) : sales.one(saleId, ifNoneMatch);
    }
}
