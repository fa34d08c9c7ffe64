package dev.seckill.launcher.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Poll;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.impl.bootstrap.HttpServer;
import org.apache.hc.core5.http.impl.bootstrap.ServerBootstrap;
import org.apache.hc.core5.http.io.SocketConfig;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.io.CloseMode;
import tools.jackson.core.JacksonException;

/**
 * Stands in for Stripe, Alipay and WeChat Pay on one loopback port, with their signatures, formats, errors and retries. It is a part
 * of the local stack only, and in no service's jar.
 */
public final class StandInServer implements AutoCloseable {

    /** This is longer than the order service waits for any provider. */
    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final HttpServer server;
    private final StandIn.Shared shared;
    private final Map<String, StandIn> standIns;

    /**
     * Starts the server.
     *
     * @param gatewayUrl where Stripe's events go, which a shop would enter in Stripe's dashboard
     */
    public StandInServer(int port, String gatewayUrl, StandInKeys keys, Path tradesFile) throws IOException {
        this.shared = new StandIn.Shared(
                Loopback.httpUrl(port), gatewayUrl, keys, new TradeBook(tradesFile), new Faults(), new NoticeSender());
        this.standIns = Map.of(
                "stripe",
                new StripeStandIn(shared),
                "alipay",
                new AlipayStandIn(shared),
                "wechat",
                new WechatStandIn(shared));
        this.server = ServerBootstrap.bootstrap()
                .setLocalAddress(InetAddress.getLoopbackAddress())
                .setListenerPort(port)
                .setSocketConfig(SocketConfig.custom()
                        .setSoReuseAddress(true)
                        .setBacklogSize(1024)
                        .build())
                .setRequestRouter((anyRequest, anyContext) -> (request, response, context) -> serve(request, response))
                .create();
        server.start();
    }

    /** Takes the port, the gateway's URL, the file of keys and the file of trades. */
    public static void main(String[] args) throws IOException {
        var server = new StandInServer(
                Integer.parseInt(args[0]),
                args[1],
                StandInKeys.read(Path.of(args[2])).orElseThrow(),
                Path.of(args[3]));
        System.out.println("The stand-ins for Stripe, Alipay and WeChat Pay are at " + server.url());
    }

    public String url() {
        return shared.url();
    }

    @Override
    public void close() {
        server.close(CloseMode.IMMEDIATE);
    }

    private void serve(ClassicHttpRequest request, ClassicHttpResponse response) throws IOException {
        HttpEntity entity = request.getEntity();
        String body = entity == null ? "" : new String(EntityUtils.toByteArray(entity), UTF_8);
        Optional<Answer> answer;
        try {
            answer = answer(new Call(request.getMethod(), URI.create(request.getPath()), request, body));
        } catch (IllegalArgumentException | JacksonException | DateTimeException | ArithmeticException e) {
            answer = Optional.of(Answer.json(400, Map.of("error", String.valueOf(e.getMessage()))));
        }
        if (answer.isEmpty()) {
            Poll.sleep(SILENCE);
            throw new IOException("The connection is closed without a reply");
        }
        response.setCode(answer.get().status());
        answer.get().headers().forEach(response::setHeader);
        if (answer.get().body().length > 0) {
            response.setEntity(new ByteArrayEntity(answer.get().body(), null));
        }
    }

    /** Returns nothing if the call is to get no reply. */
    private synchronized Optional<Answer> answer(Call call) {
        String part = call.path().replaceFirst("^/([^/]*).*", "$1");
        StandIn standIn = standIns.get(part);
        if (standIn == null) {
            return Optional.of(
                    call.path().startsWith("/control/")
                            ? new ControlApi(standIns, shared).answer(call)
                            : cashier(call));
        }
        String subject = standIn.subjectOf(call);
        if (standIn.has(Fault.DOWN, subject) || standIn.has(Fault.RATE_LIMITED, subject)) {
            return Optional.of(standIn.failure(call, standIn.has(Fault.RATE_LIMITED, subject)));
        }
        return Optional.of(standIn.answer(call)).filter(answer -> !standIn.has(Fault.NO_REPLY, subject));
    }

    private Answer cashier(Call call) {
        return shared.book()
                .find(call.path().replaceFirst("^/cashier/", ""))
                .map(trade -> CashierPage.answer(
                        call, Objects.requireNonNull(standIns.get(trade.terms().provider())), trade))
                .orElseGet(() -> Answer.of(404, "text/plain", "There is no such payment."));
    }
}
