package dev.seckill.loadtest.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.Secrets;
import dev.seckill.launcher.stack.Tokens;
import java.net.URI;
import java.util.Map;
import org.apache.hc.core5.http.HttpHost;

/**
 * The API of a local stack, as its buyers, operators and payment provider use it. Safe to share between threads.
 *
 * <pre>{@code
 * try (var client = SeckillClient.of(stack)) {
 *     String saleId = client.operator().open(NewSale.withStock(10));
 *     String orderId = client.buyer("ada").claim(saleId).expect(202).orderId();
 * }
 * }</pre>
 */
public final class SeckillClient implements AutoCloseable {

    private final Secrets secrets;
    private final Tokens tokens;
    private final HttpConnections connections;
    private final HttpHost server;
    private final String basePath;
    private final Lane lane;

    private SeckillClient(
            Secrets secrets, Tokens tokens, HttpConnections connections, String url, String basePath, Lane lane) {
        this.secrets = secrets;
        this.tokens = tokens;
        this.connections = connections;
        this.server = HttpHost.create(URI.create(url));
        this.basePath = basePath;
        this.lane = lane;
    }

    /** Creates a client for the real lane of the stack's first gateway. */
    public static SeckillClient of(LocalStack stack) {
        return of(stack.url(), stack.secrets(), stack.tokens());
    }

    public static SeckillClient of(String url, Secrets secrets, Tokens tokens) {
        return new SeckillClient(secrets, tokens, new HttpConnections(), url, "", Lane.REAL);
    }

    /** Creates a client for any deployment, whose callers bring their own tokens. The URL may end in a path prefix. */
    public static SeckillClient withoutKeys(URI url, Lane lane) {
        return new SeckillClient(
                Secrets.in(Map.of()),
                Tokens.from(Map.of()),
                new HttpConnections(),
                url.toString(),
                url.getRawPath(),
                lane);
    }

    /** A view of this client that calls another gateway, or a service directly. */
    public SeckillClient at(String url) {
        return new SeckillClient(secrets, tokens, connections, url, "", lane);
    }

    /** A view of this client that marks each request as a pressure test, and signs with that lane's key. */
    public SeckillClient shadow() {
        return new SeckillClient(secrets, tokens, connections, server.toURI(), basePath, Lane.SHADOW);
    }

    /** A signed-in buyer, at an address that is theirs alone. */
    public Buyer buyer(String id) {

        String token = lane == Lane.REAL ? tokens.buyer(id) : tokens.shadowBuyer(id);
        return new Buyer(this, id, token, SimulatedAddresses.next());
    }

    public Operator operator() {

        return new Operator(this, lane == Lane.REAL ? tokens.admin() : tokens.shadowAdmin());
    }

    public PaymentProvider payments() {

        try {
            Webhook key = lane == Lane.REAL
                    ? new Webhook(secrets.webhook())
                    : new Webhook(secrets.pressureTest().getBytes(UTF_8));
            return new PaymentProvider(this, key);
        } catch (EmptyWebhookSecretException e) {
            throw new CallFailedException("The webhook's key in secrets.env is empty", e);
        }
    }

    public Reply time() {
        return send(Request.get("/time"));
    }

    public Reply sale(String saleId) {
        return send(Request.get("/sales/" + saleId));
    }

    /** Sends the request without adding a token. */
    public Reply send(Request request) {
        return connections.send(
                server, basePath, lane == Lane.REAL ? request : request.header("X-Pressure-Test", "true"));
    }

    /** Makes the next requests open new connections, which is needed just after a server has restarted. */
    public void closeIdleConnections() {
        connections.closeIdle();
    }

    /** Closes the views of this client too. */
    @Override
    public void close() {
        connections.close();
    }
}
