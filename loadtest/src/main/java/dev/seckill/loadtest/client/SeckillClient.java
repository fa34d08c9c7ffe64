package dev.seckill.loadtest.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.Secrets;
import dev.seckill.launcher.stack.Tokens;
import java.net.URI;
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
    private final Connections connections;
    private final HttpHost server;
    private final Lane lane;

    private SeckillClient(Secrets secrets, Tokens tokens, Connections connections, HttpHost server, Lane lane) {
        this.secrets = secrets;
        this.tokens = tokens;
        this.connections = connections;
        this.server = server;
        this.lane = lane;
    }

    /** For the real lane, through the first gateway. */
    public static SeckillClient of(LocalStack stack) {
        return of(stack.url(), stack.secrets(), stack.tokens());
    }

    public static SeckillClient of(String url, Secrets secrets, Tokens tokens) {
        return new SeckillClient(secrets, tokens, new Connections(), host(url), Lane.REAL);
    }

    /** A view of this client that calls another gateway, or a service directly. */
    public SeckillClient at(String url) {
        return new SeckillClient(secrets, tokens, connections, host(url), lane);
    }

    /** A view of this client that marks each request as a pressure test, and signs with that lane's key. */
    public SeckillClient shadow() {
        return new SeckillClient(secrets, tokens, connections, server, Lane.SHADOW);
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
            throw new CallFailed("The webhook's key in secrets.env is empty", e);
        }
    }

    public Reply time() {
        return send(Request.get("/time"));
    }

    public Reply sale(String saleId) {
        return send(Request.get("/sales/" + saleId));
    }

    /** Adds no token. */
    public Reply send(Request request) {
        return connections.send(server, lane == Lane.REAL ? request : request.header("X-Pressure-Test", "true"));
    }

    /** For when a server has just restarted: the next requests get new connections. */
    public void hangUp() {
        connections.closeIdle();
    }

    /** Closes the views of this client too. */
    @Override
    public void close() {
        connections.close();
    }

    private static HttpHost host(String url) {
        return HttpHost.create(URI.create(url));
    }
}
