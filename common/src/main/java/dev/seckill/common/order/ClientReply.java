package dev.seckill.common.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.Problem;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order service's answer to one request of a batch, which the gateway passes on to the client.
 *
 * @param queued whether it shows an order that is not written yet, for which a client may wait
 */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@JsonPropertyOrder({"status", "body", "askAgainInSeconds", "queued"})
public record ClientReply(int status, String body, @Nullable Long askAgainInSeconds, boolean queued) {
    /**
     * The answer to a waiting read whose order is still not written. It has no body, because the gateway has kept the
     * earlier reply.
     */
    public static final ClientReply STILL_QUEUED = new ClientReply(200, "", null, true);

    private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");

    /**
     * Has one reply for each request, in the same order. A reply is encoded as a JSON array, so a new component can
     * only be added last.
     */
    public record Batch(List<ClientReply> replies) {}

    public static ClientReply ok(Object value) {
        return new ClientReply(200, Json.write(value), null, false);
    }

    public static ClientReply of(Problem problem) {
        return new ClientReply(problem.code().status(), new String(problem.body(), UTF_8), null, false);
    }

    public Map<String, String> headers() {
        if (status != 200) {
            return Problem.headersFor(status);
        }
        return askAgainInSeconds == null
                ? JSON
                : Map.of("Content-Type", "application/json", "Retry-After", askAgainInSeconds.toString());
    }
}
