package dev.seckill.gateway.door;

import static dev.seckill.gateway.reply.Uris.pathOf;

import com.google.common.collect.Iterables;
import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.time.Now;
import dev.seckill.gateway.feed.Memory;
import dev.seckill.gateway.identity.Keys;
import dev.seckill.gateway.identity.ShadowSettings;
import dev.seckill.gateway.pages.ApiDocument;
import dev.seckill.gateway.reply.Cors;
import dev.seckill.gateway.reply.Reply;
import dev.seckill.gateway.sale.SaleReads;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.LivenessState;
import org.springframework.boot.availability.ReadinessState;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.NettyPipeline;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/** The routes that take the crowd. They are answered ahead of WebFlux and route matching, which they do not need. */
@Component
class FrontDoor implements NettyRouteProvider {
    private static final String SALES = "/api/v1/sales";

    private static final String TIME = "/api/v1/time";
    private static final Set<String> PROBES = Set.of("/livez", "/readyz");
    private static final Map<String, String> NOT_CACHED =
            Map.of("Content-Type", "application/json", "Cache-Control", "no-store");

    private final ShadowSettings shadow;
    private final Keys keys;
    private final Memory memory;
    private final ClaimDoor claims;
    private final ApplicationAvailability availability;
    private final Cors cors;
    private final ApiDocument document;

    FrontDoor(
            ShadowSettings shadow,
            Keys keys,
            Memory memory,
            ClaimDoor claims,
            ApplicationAvailability availability,
            Cors cors,
            ApiDocument document) {
        this.cors = cors;
        this.document = document;
        this.shadow = shadow;
        this.keys = keys;
        this.memory = memory;
        this.claims = claims;
        this.availability = availability;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(this::isOurs, this::serve);
    }

    /** With HTTP/2 switched on, every claim comes to the door itself. */
    @Bean
    NettyServerCustomizer doorstep(@Value("${server.http2.enabled:false}") boolean http2) {
        return server -> http2
                ? server
                : server.doOnChannelInit((observer, channel, peer) -> channel.pipeline()
                        .addAfter(NettyPipeline.HttpCodec, "doorstep", new Doorstep(claims, shadow, cors)));
    }

    private boolean isOurs(HttpServerRequest request) {
        String uri = request.uri();
        ClaimPath claim = ClaimPath.of(pathOf(uri));
        if (claim != null
                && claim.intent() == Intent.ENTRY
                && Set.of("GET", "DELETE").contains(request.method().name())) {
            return false;
        }
        return uri.startsWith(SALES)
                || uri.startsWith(TIME)
                || PROBES.contains(uri)
                || document.at(pathOf(uri)) != null
                || isPreflight(request);
    }

    private static boolean isPreflight(HttpServerRequest request) {
        return request.method().name().equals("OPTIONS")
                && request.requestHeaders().contains(HttpHeaderNames.ACCESS_CONTROL_REQUEST_METHOD);
    }

    private Mono<Void> serve(HttpServerRequest request, HttpServerResponse response) {
        cors.addHeaders(request.requestHeaders().get(HttpHeaderNames.ORIGIN), response::addHeader);
        return Mono.defer(() -> route(request))
                .onErrorResume(ProblemException.class, refused -> Mono.just(Reply.of(refused.problem())))
                .flatMap(reply -> reply.sendTo(response));
    }

    private Mono<Reply> route(HttpServerRequest request) {
        if (isPreflight(request)) {
            return Mono.just(cors.preflight(request.requestHeaders().get(HttpHeaderNames.ORIGIN)));
        }
        String path = pathOf(request.uri());
        Lane lane = shadow.laneOf(request.requestHeaders().getAll(ShadowSettings.HEADER));
        ClaimPath claim = ClaimPath.of(path);
        if (claim != null) {
            return request.method().name().equals("POST")
                    ? claims.claim(lane, claim, request)
                    : Mono.just(Reply.of(Problem.of(Code.METHOD_NOT_ALLOWED)));
        }
        String saleId = path.startsWith(SALES + "/") ? path.substring(SALES.length() + 1) : "";
        String authorization = request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION);
        Mono<?> signedIn = lane == Lane.SHADOW && authorization != null
                ? keys.buyers(lane)
                        .check(authorization, System.currentTimeMillis())
                        .orProblem()
                : Mono.empty();
        return signedIn.then(Mono.fromSupplier(() -> read(lane, path, saleId, request)));
    }

    private Reply read(Lane lane, String path, String saleId, HttpServerRequest request) {
        if (!Set.of("GET", "HEAD").contains(request.method().name())) {
            return Reply.of(Problem.of(Code.METHOD_NOT_ALLOWED));
        }
        Reply file = document.at(path);
        if (file != null) {
            return file;
        }
        var sales = new SaleReads(lane, memory.sales(lane));
        String ifNoneMatch = request.requestHeaders().get(HttpHeaderNames.IF_NONE_MATCH);
        return switch (path) {
            case SALES -> sales.list(page(request.uri()), ifNoneMatch);
            case TIME -> new Reply(200, NOT_CACHED, Json.bytes(Map.of("now", Now.instant())));
            case "/livez" -> probe(availability.getLivenessState() == LivenessState.CORRECT);
            case "/readyz" -> probe(availability.getReadinessState() == ReadinessState.ACCEPTING_TRAFFIC);
            default -> saleId.isEmpty() ? Reply.of(Problem.of(Code.NOT_FOUND)) : sales.one(saleId, ifNoneMatch);
        };
    }

    private static PageRequest page(String uri) {
        try {
            Map<String, List<String>> query = new QueryStringDecoder(uri).parameters();
            return PageRequest.parse(
                    Iterables.getFirst(query.getOrDefault("limit", List.of()), null),
                    Iterables.getFirst(query.getOrDefault("cursor", List.of()), null));
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("query", "is not validly encoded").raise();
        }
    }

    private static Reply probe(boolean up) {
        return new Reply(up ? 200 : 503, NOT_CACHED, Json.bytes(Map.of("status", up ? "UP" : "DOWN")));
    }
}
