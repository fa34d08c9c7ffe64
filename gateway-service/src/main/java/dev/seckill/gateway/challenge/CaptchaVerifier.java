package dev.seckill.gateway.challenge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.gateway.http.OutboundCalls;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.JacksonException;

/** Asks the captcha's provider whether a solution is good. The provider accepts each solution once, so it serves one buyer. */
@Component
class CaptchaVerifier {

    private static final Logger log = LoggerFactory.getLogger(CaptchaVerifier.class);
    private static final Duration TIMEOUT = Duration.ofSeconds(3);
    private static final int CALLS_MAX = 256;

    private final CaptchaProperties captcha;
    private final OutboundCalls calls = new OutboundCalls("The captcha's provider", CALLS_MAX);
    private final Supplier<HttpClient> http = Suppliers.memoize(
            () -> HttpClient.newBuilder().connectTimeout(TIMEOUT).build());
    private final AtomicBoolean failing = new AtomicBoolean();

    private record Answer(
            @Nullable Boolean success,
            @Nullable String hostname,
            @JsonProperty("error-codes") @Nullable List<String> errors) {

        /** Whether the provider blames itself or the shop's keys, which says nothing about the buyer. */
        boolean isNoVerdict() {
            return success == null
                    || (errors != null
                            && errors.stream()
                                    .anyMatch(code -> code.contains("secret") || code.equals("internal-error")));
        }
    }

    CaptchaVerifier(CaptchaProperties captcha) {
        this.captcha = captcha;
    }

    /** The future fails with a problem if the provider gives no verdict. A flood could cause that, so it never lets a buyer in. */
    CompletableFuture<Boolean> verify(String solution) {
        return calls.run(() -> {
            Answer answer = ask(solution);
            failing.set(false);
            return requireNonNull(answer.success())
                    && (captcha.hostnames().isEmpty()
                            || captcha.hostnames().stream().anyMatch(host -> host.equalsIgnoreCase(answer.hostname())));
        });
    }

    private Answer ask(String solution) {
        String form = "secret=%s&sitekey=%s&response=%s"
                .formatted(
                        UriUtils.encode(captcha.secret(), UTF_8),
                        UriUtils.encode(captcha.siteKey(), UTF_8),
                        UriUtils.encode(solution, UTF_8));
        HttpRequest request = HttpRequest.newBuilder(URI.create(captcha.verifyUrl()))
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(form))
                .build();
        var sent = http.get().sendAsync(request, HttpResponse.BodyHandlers.ofByteArray());
        try {
            HttpResponse<byte[]> reply =
                    sent.copy().orTimeout(TIMEOUT.toMillis(), MILLISECONDS).join();
            if (reply.statusCode() >= 500 || reply.statusCode() == 429) {
                throw unavailable("status " + reply.statusCode());
            }
            Answer answer = Json.read(reply.body(), Answer.class);
            if (answer.isNoVerdict()) {
                throw unavailable("the errors " + answer.errors());
            }
            return answer;
        } catch (CompletionException | JacksonException | IllegalArgumentException e) {
            sent.cancel(true);
            throw unavailable(Throwables.getRootCause(e).getClass().getSimpleName());
        }
    }

    private ProblemException unavailable(String cause) {
        if (!failing.getAndSet(true)) {
            log.warn("The captcha's provider gives no verdicts: {}", cause);
        }
        return Problem.of(ErrorCode.UNAVAILABLE, "The captcha's provider did not answer. Solve the captcha again.")
                .toException();
    }
}
