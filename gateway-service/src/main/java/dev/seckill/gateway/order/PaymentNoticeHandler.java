package dev.seckill.gateway.order;

import com.google.common.collect.Maps;
import dev.seckill.common.id.Lane;
import dev.seckill.common.order.WebhookNotice;
import dev.seckill.common.trace.Tracing;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestHandler;
import dev.seckill.gateway.http.Uris;
import dev.seckill.gateway.metrics.ReplyMetrics;
import io.netty.handler.codec.http.HttpMethod;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Forwards payment notices to the order service in batches. Only that service can verify their signatures. */
@Component
public class PaymentNoticeHandler implements RequestHandler {
    public static final String PATH = "/api/v1/payments/webhook";

    private final ShadowProperties shadow;
    private final OrderBatchSender batches;
    private final ReplyMetrics metrics;
    private final Tracing tracing;

    PaymentNoticeHandler(ShadowProperties shadow, OrderBatchSender batches, ReplyMetrics metrics, Tracing tracing) {
        this.shadow = shadow;
        this.batches = batches;
        this.metrics = metrics;
        this.tracing = tracing;
    }

    @Override
    public boolean matches(ClientRequest request) {
        return request.method().equals(HttpMethod.POST)
                && Uris.pathOf(request.uri()).equals(PATH);
    }

    @Override
    public CompletableFuture<Reply> handle(ClientRequest request) {
        Lane lane = shadow.laneOf(request.headers());
        return request.body().get().thenCompose(body -> {
            Span span = tracing.sample("POST " + PATH, lane, request.headers().get(Tracing.HEADER));
            var notice = new WebhookNotice(
                    Maps.toMap(WebhookNotice.HEADERS, request.headers()::getAll), body, Tracing.traceparentOf(span));
            return metrics.timed(
                    lane,
                    "payments",
                    () -> batches.sendNotice(lane, notice).thenApply(reply -> {
                        Tracing.endUnlessRefused(span, reply.status());
                        return Reply.of(reply);
                    }));
        });
    }
}
