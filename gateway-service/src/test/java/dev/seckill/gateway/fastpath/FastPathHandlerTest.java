package dev.seckill.gateway.fastpath;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.http.CorsPolicy;
import dev.seckill.gateway.http.CorsProperties;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.http.RequestBodyReader;
import dev.seckill.gateway.http.RequestHandler;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.DefaultLastHttpContent;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** How the fast path shares one connection with Reactor. */
class FastPathHandlerTest {
    private final Map<String, CompletableFuture<Reply>> replies = new HashMap<>();
    private final FastPathShutdown shutdown = new FastPathShutdown();

    /** Answers {@code /now} at once, {@code /body} with the body's length, and {@code /later…} when the test says so. */
    private final RequestHandler handler = new RequestHandler() {
        @Override
        public boolean matches(ClientRequest request) {
            return !request.uri().equals("/other");
        }

        @Override
        public CompletableFuture<Reply> handle(ClientRequest request) {
            return switch (request.uri()) {
                case "/now" -> completedFuture(reply(409));
                case "/body" -> request.body().get().thenApply(body -> reply(200 + body.length));
                default -> replies.computeIfAbsent(request.uri(), uri -> new CompletableFuture<>());
            };
        }
    };

    @AutoClose
    private final EmbeddedChannel connection =
            new EmbeddedChannel(
                    new FastPathHandler(List.of(handler), new CorsPolicy(new CorsProperties(List.of())), shutdown)) {
                @Override
                protected SocketAddress remoteAddress0() {
                    return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
                }
            };

    @Test
    void pipelinedRequestsWaitForTheReplyBeforeThem() {
        connection.writeInbound(post("/later"), post("/now"), post("/other"));
        assertThat(statusesSent()).isEmpty();
        assertThat(connection.inboundMessages()).isEmpty();

        replies.get("/later").complete(reply(202));

        assertThat(statusesSent()).containsExactly(202, 409);
        assertThat(connection.<HttpRequest>readInbound().uri()).isEqualTo("/other");
    }

    @Test
    void noRequestIsTakenWhileReactorOwesAReply() {
        connection.writeInbound(post("/other"), post("/now"));
        assertThat(connection.inboundMessages()).hasSize(2);

        connection.writeOutbound(reply(200).message(), reply(404).message());
        connection.writeInbound(post("/now"));

        assertThat(statusesSent()).containsExactly(200, 404, 409);
    }

    @Test
    void aBodyMayArriveInPieces() {
        connection.writeInbound(head("/body", 3), new DefaultHttpContent(Unpooled.wrappedBuffer(new byte[2])));
        assertThat(statusesSent()).isEmpty();

        connection.writeInbound(new DefaultLastHttpContent(Unpooled.wrappedBuffer(new byte[1])));

        assertThat(statusesSent()).containsExactly(203);
    }

    @Test
    void aBodyThatStopsArrivingIsRefusedAndItsRestIsDropped() {
        connection.freezeTime();
        connection.writeInbound(head("/body", 3));
        connection.advanceTimeBy(RequestBodyReader.WAIT_MAX.toMillis(), MILLISECONDS);
        assertThat(statusesSent()).containsExactly(400);

        connection.writeInbound(new DefaultLastHttpContent(Unpooled.wrappedBuffer(new byte[3])), post("/now"));

        assertThat(statusesSent()).containsExactly(409);
        assertThat(connection.inboundMessages()).isEmpty();
    }

    @Test
    void aRequestWithALargeBodyGoesToReactor() {
        connection.writeInbound(head("/now", JsonBody.BYTES_MAX + 1));

        assertThat(connection.inboundMessages()).hasSize(1);
    }

    @Test
    void aShutdownWaitsForTheReplyThatIsOnItsWay() {
        var stopped = new AtomicBoolean();
        connection.writeInbound(post("/later"));

        Future<?> closed = connection.pipeline().close();
        shutdown.stop(() -> stopped.set(true));
        assertThat(List.of(closed.isDone(), stopped.get())).containsOnly(false);
        replies.get("/later").complete(reply(202));

        assertThat(statusesSent()).containsExactly(202);
        assertThat(List.of(closed.isDone(), stopped.get())).containsOnly(true);
    }

    private List<Integer> statusesSent() {
        connection.runPendingTasks();
        connection.runPendingTasks();
        return Stream.generate(connection::<FullHttpResponse>readOutbound)
                .takeWhile(Objects::nonNull)
                .map(reply -> reply.status().code())
                .toList();
    }

    private static HttpRequest post(String uri) {
        return new DefaultFullHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, uri);
    }

    private static HttpRequest head(String uri, int bodyBytes) {
        var head = new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.POST, uri);
        HttpUtil.setContentLength(head, bodyBytes);
        return head;
    }

    private static Reply reply(int status) {
        return new Reply(status, Map.of(), new byte[0]);
    }
}
