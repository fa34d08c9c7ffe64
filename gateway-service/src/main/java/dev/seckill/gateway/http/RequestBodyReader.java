package dev.seckill.gateway.http;

import com.google.common.primitives.Bytes;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.request.JsonBody;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/**
 * Reads a small request body completely before any service is called, so that a slow client ties up only its own
 * connection.
 */
public final class RequestBodyReader {
    public static final Duration WAIT_MAX = Duration.ofSeconds(10);
    private static final byte[] NO_BODY = {};

    private RequestBodyReader() {}

    public static Mono<byte[]> read(HttpServerRequest request) {
        return read(request, JsonBody.BYTES_MAX);
    }

    public static Mono<byte[]> read(HttpServerRequest request, int bytesMax) {
        HttpHeaders headers = request.requestHeaders();
        long declared = Long.parseLong(headers.get(HttpHeaderNames.CONTENT_LENGTH, "0"));
        if (declared == 0 && !headers.contains(HttpHeaderNames.TRANSFER_ENCODING)) {
            return Mono.just(NO_BODY);
        }
        if (declared > bytesMax) {
            return Mono.error(Problem.tooLarge(bytesMax).toException());
        }
        return request.receive()
                .asByteArray()
                .reduce(NO_BODY, (before, more) -> {
                    if (before.length + more.length > bytesMax) {
                        throw Problem.tooLarge(bytesMax).toException();
                    }
                    return Bytes.concat(before, more);
                })
                .timeout(WAIT_MAX, Mono.error(RequestBodyReader::timedOut));
    }

    public static ProblemException timedOut() {
        return Problem.invalid("body", "did not arrive whole").toException();
    }
}
