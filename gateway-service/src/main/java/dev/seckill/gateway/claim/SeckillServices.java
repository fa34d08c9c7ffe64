package dev.seckill.gateway.claim;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** Sends a claim to a seckill service, on connections that no other request can fill. */
@Component
class SeckillServices {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(3);

    private final LoadBalancerClientFactory balancers;
    private final CallerSeal seal;
    private final HttpClient client;

    @SuppressWarnings("ArrayRecordComponent")
    record Answer(int status, Map<String, String> headers, byte[] body) {}

    SeckillServices(LoadBalancerClientFactory balancers, CallerSeal seal) {
        this.balancers = balancers;
        this.seal = seal;
        this.client = HttpClient.create(ConnectionProvider.builder("claims")
                        .maxConnections(1024)
                        .pendingAcquireTimeout(Duration.ofMillis(500))
                        .maxIdleTime(Duration.ofSeconds(60))
                        .build())
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 500)
                .responseTimeout(REPLY_TIMEOUT);
    }

    CompletableFuture<Answer> claim(Caller buyer, byte[] body) {
        return Mono.from(balancers.getInstance("seckill").choose())
                .flatMap(chosen -> send(chosen.getServer(), buyer, body))
                .toFuture();
    }

    private Mono<Answer> send(ServiceInstance service, Caller buyer, byte[] body) {
        return client.headers(headers -> headers.set(CallerSeal.HEADER, seal.seal(buyer, Instant.now())))
                .post()
                .uri(service.getUri() + "/api/v1/sales/" + buyer.admittedTo() + "/claims")
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)))
                .responseSingle((reply, content) -> content.asByteArray().map(bytes -> {
                    Map<String, String> headers = new HashMap<>();
                    for (String name : List.of("Content-Type", "Location", "Retry-After")) {
                        headers.compute(
                                name, (key, none) -> reply.responseHeaders().get(name));
                    }
                    return new Answer(reply.status().code(), headers, bytes);
                }));
    }
}
