package dev.seckill.loadtest.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Gets a buyer's pass for a sale, as a script would. */
public final class ChallengeSolver {

    public static final String HEADER = "X-Seckill-Pass";

    private static final Duration BUSY_MAX = Duration.ofSeconds(10);

    private ChallengeSolver() {}

    /** Any text passes for a captcha's solution in the shadow lane, and none in the real one. */
    public static String passOf(Buyer buyer, String saleId) {
        Reply challenge = granted(buyer, Request.get("/sales/" + saleId + "/challenge"));
        String solution = challenge.text("type").equals("CAPTCHA") ? "rehearsal" : solve(challenge.json());
        return granted(buyer, offer(saleId, solution)).text("pass");
    }

    public static Request offer(String saleId, String solution) {
        return Request.post("/sales/" + saleId + "/pass").json(Map.of("solution", solution));
    }

    /** Returns the solution of an ALTCHA puzzle, in the form that its widget sends. */
    public static String solve(JsonNode puzzle) {
        String salt = puzzle.path("salt").asString();
        byte[] wanted = HexFormat.of().parseHex(puzzle.path("challenge").asString());
        MessageDigest sha256 = sha256();
        long number = LongStream.rangeClosed(0, puzzle.path("maxnumber").asLong())
                .filter(guess -> Arrays.equals(sha256.digest((salt + guess).getBytes(UTF_8)), wanted))
                .findFirst()
                .orElseThrow();
        return Base64.getEncoder()
                .encodeToString(JsonMapper.shared()
                        .writeValueAsBytes(Map.of(
                                "algorithm",
                                puzzle.path("algorithm"),
                                "challenge",
                                puzzle.path("challenge"),
                                "number",
                                number,
                                "salt",
                                salt,
                                "signature",
                                puzzle.path("signature"))));
    }

    private static Reply granted(Buyer buyer, Request request) {
        return Await.value(
                        BUSY_MAX,
                        () -> Optional.of(buyer.send(request))
                                .filter(reply -> reply.status() != 429 && reply.status() != 503))
                .orElseGet(() -> buyer.send(request))
                .expect(200);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
