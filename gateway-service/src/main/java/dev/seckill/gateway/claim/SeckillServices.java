package dev.seckill.gateway.claim;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.claim.ClaimBatch;
import dev.seckill.common.claim.ClaimOutcome;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** Sends claims to a seckill service that is ready, on connections that no other request can fill. */
@Component
class SeckillServices {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(3);

    private final LoadBalancerClientFactory balancers;
    private final CallerSeal seal;
    private final HttpClient client;

    SeckillServices(LoadBalancerClientFactory balancers, CallerSeal seal) {
        this.balancers = balancers;
        this.seal = seal;
        this.client = HttpClient.create(ConnectionProvider.builder("claims")
                        .maxConnections(512)
                        .pendingAcquireTimeout(Duration.ofMillis(500))
                        .maxIdleTime(Duration.ofSeconds(60))
                        .build())
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 500)
                .responseTimeout(REPLY_TIMEOUT);
    }

    Mono<List<ClaimOutcome>> send(Lane lane, ClaimBatch batch) {
        return Mono.defer(() -> Mono.from(balancers.getInstance("seckill").choose()))
                .flatMap(chosen -> send(requireNonNull(chosen.getServer()), lane, batch));
    }

    private Mono<List<ClaimOutcome>> send(ServiceInstance service, Lane lane, ClaimBatch batch) {
        String sealed = seal.seal(Caller.nameless(Caller.Kind.SERVICE, lane), Instant.now());
        return client.headers(headers -> headers.set(CallerSeal.HEADER, sealed).set("Content-Type", "application/json"))
                .post()
                .uri(service.getUri() + ClaimBatch.PATH)
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(Json.bytes(batch))))
                .responseSingle((reply, content) -> content.asByteArray().map(body -> {
                    checkState(reply.status().code() == 200, "It answered %s", reply.status());
                    return Json.read(body, ClaimBatch.Outcomes.class).outcomes();
                }))
                .single();
    }
}
