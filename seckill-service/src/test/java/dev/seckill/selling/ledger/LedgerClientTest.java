package dev.seckill.selling.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.selling.config.SeckillProperties;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LedgerClientTest {
    private static final CallerHeaderCodec SEAL = new CallerHeaderCodec(new Secret("k".repeat(32)));
    private static final byte[] REPLY = "[true]".getBytes(UTF_8);

    private final List<HttpServer> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void aReplyThatBreaksOffIsAnOutageAndTheNextInstanceIsAsked() throws IOException {
        URI dying = instanceThatSends(REPLY.length / 2);

        assertThatThrownBy(ledgerAt(dying)::databasesUp).isInstanceOf(StoreUnavailableException.class);
        assertThat(ledgerAt(dying, instanceThatSends(REPLY.length)).databasesUp())
                .containsExactly(true);
    }

    private static LedgerApi ledgerAt(URI... instances) {
        return new LedgerClientConfiguration(new SeckillProperties(List.of(instances), 1, 0), SEAL, Clock.systemUTC())
                .ledgerClients()
                .createClient(LedgerApi.class);
    }

    private URI instanceThatSends(int bytes) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, REPLY.length);
                exchange.getResponseBody().write(REPLY, 0, bytes);
                exchange.getResponseBody().flush();
            }
        });
        server.start();
        servers.add(server);
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }
}
