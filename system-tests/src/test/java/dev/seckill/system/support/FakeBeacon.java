package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.seckill.loadtest.audit.draw.BeaconRound;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.HexFormat;
import org.bouncycastle.crypto.bls.BLS12_381G2;
import org.bouncycastle.crypto.bls.BLS12_381Serialization;

/** Plays a relay of a chain that keeps quicknet's timetable and has a key of its own. */
public final class FakeBeacon {
    private static final String ROUNDS = "/52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971/public/";
    private static final BigInteger SECRET = BigInteger.valueOf(20_300_618);

    private final String url = LoopbackServer.start(this::serve);
    private volatile Behaviour behaviour = Behaviour.HONEST;

    public enum Behaviour {
        HONEST,
        DOWN,
        /** It answers with the signature of the round before. */
        LYING
    }

    /** Its first relay never has a round, so every draw also shows that the next one is asked. */
    String urls() {
        return url + "empty," + url;
    }

    static String publicKey() {
        return HexFormat.of()
                .formatHex(BLS12_381Serialization.compressG2(
                        BLS12_381G2.getGenerator().multiply(SECRET)));
    }

    public static String signatureOf(long round) {
        return HexFormat.of()
                .formatHex(BLS12_381Serialization.compressG1(
                        new BeaconRound(round).message().multiply(SECRET)));
    }

    public void behave(Behaviour next) {
        behaviour = next;
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (behaviour == Behaviour.DOWN || !path.startsWith(ROUNDS)) {
            exchange.sendResponseHeaders(503, -1);
            return;
        }
        long round = Long.parseLong(path.substring(ROUNDS.length()));
        if (new BeaconRound(round).publishedAt().isAfter(Instant.now())) {
            exchange.sendResponseHeaders(425, -1);
            return;
        }
        byte[] body = "{\"round\":%d,\"signature\":\"%s\"}"
                .formatted(round, signatureOf(behaviour == Behaviour.LYING ? round - 1 : round))
                .getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
    }
}
