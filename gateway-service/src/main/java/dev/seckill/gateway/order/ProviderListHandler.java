package dev.seckill.gateway.order;

import com.google.common.base.Suppliers;
import dev.seckill.common.id.Lane;
import dev.seckill.common.order.CheckoutApi;
import dev.seckill.common.order.ClientReply;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.upstream.BatchClient;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Lists the payment providers from memory. The route needs no token, so a crowd must not reach the order service through it. */
@Component
public class ProviderListHandler implements RequestHandler {

    private static final String PATH = "/api/v1/payments/providers";
    private static final Duration AGE_MAX = Duration.ofSeconds(2);
    private static final BatchClient.Endpoint<ClientReply> PROVIDERS =
            new BatchClient.Endpoint<>("order", CheckoutApi.PROVIDERS_PATH, ClientReply.class, AGE_MAX);
    private static final Reply UNAVAILABLE =
            Reply.of(Problem.of(ErrorCode.UNAVAILABLE, "The order service did not answer. Try again."));

    private final ShadowProperties shadow;
    private final Supplier<CompletableFuture<Reply>> latest;

    /** Both lanes offer the same providers, so one answer serves them. */
    ProviderListHandler(BatchClient client, ShadowProperties shadow) {
        this.shadow = shadow;
        this.latest = Suppliers.memoizeWithExpiration(
                () -> client.post(PROVIDERS, Lane.REAL, Map.of())
                        .thenApply(Reply::of)
                        .exceptionally(failure -> UNAVAILABLE),
                AGE_MAX);
    }

    @Override
    public boolean matches(ClientRequest request) {
        return request.method().equals(HttpMethod.GET)
                && Uris.pathOf(request.uri()).equals(PATH);
    }

    @Override
    public CompletableFuture<Reply> handle(ClientRequest request) {
        // This refuses a malformed X-Pressure-Test, and test traffic while its lane is off, as every route does.
        var unused = shadow.laneOf(request.headers());
        return latest.get();
    }
}
