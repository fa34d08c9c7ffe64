package dev.seckill.gateway.upstream;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.batch.Batcher;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelOption;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;

/** Sends batches to a ready instance of a service, over a connection pool that proxied requests cannot exhaust. */
@Component
public class BatchClient implements AutoCloseable {
    private final LoadBalancerClientFactory balancers;
    private final CallerHeaderCodec callerHeaders;
    private final Clock clock;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("batches").daemon().factory());

    // The pool is unbounded because each batcher limits its own batches. A batcher whose store is down therefore cannot
    // use up the connections of another.
    private final HttpClient client = HttpClient.create(ConnectionProvider.builder("batches")
                    .maxConnections(Integer.MAX_VALUE)
                    .maxIdleTime(Duration.ofSeconds(60))
                    .build())
            .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 500);

    /** An internal endpoint of the named service. */
    public record Endpoint<R>(String service, String path, Class<R> reply, Duration timeout) {}

    BatchClient(LoadBalancerClientFactory balancers, CallerHeaderCodec callerHeaders, Clock clock) {
        this.balancers = balancers;
        this.callerHeaders = callerHeaders;
        this.clock = clock;
    }

    public <K, I, O> Batcher<K, I, O> batcher(Duration waitWhenIdle, Batcher.Receiver<K, I, O> receiver) {
        return new Batcher<>(timer, waitWhenIdle, receiver);
    }

    public <R> CompletableFuture<R> post(Endpoint<R> endpoint, Lane lane, Object batch) {
        return Mono.from(balancers.getInstance(endpoint.service()).choose())
                .flatMap(chosen -> post(requireNonNull(chosen.getServer()), endpoint, lane, batch))
                .toFuture();
    }

    @Override
    public void close() {
        timer.shutdown();
    }

    private <R> Mono<R> post(ServiceInstance instance, Endpoint<R> endpoint, Lane lane, Object batch) {
        String callerHeader = callerHeaders.sign(Caller.anonymous(Caller.Kind.SERVICE, lane), clock.instant());
        return client.responseTimeout(endpoint.timeout())
                .headers(headers ->
                        headers.set(CallerHeaderCodec.HEADER, callerHeader).set("Content-Type", "application/json"))
                .post()
                .uri(instance.getUri() + endpoint.path())
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(Json.bytes(batch))))
                .responseSingle((reply, content) -> content.asByteArray().map(body -> {
                    checkState(reply.status().code() == 200, "It answered %s", reply.status());
                    return Json.read(body, endpoint.reply());
                }))
                .single();
    }
}
