package dev.seckill.gateway.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.auth.TokenVerifier;
import dev.seckill.gateway.http.OutboundCalls;
import dev.seckill.gateway.http.Reply;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.cookie.Cookie;
import io.netty.handler.codec.http.cookie.ServerCookieDecoder;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Clock;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ResponseCookie;

/**
 * Signs one page's users in and out. The page gets only the short-lived token. The refresh token stays in a cookie that no script
 * can read, so the gateway stores nothing.
 *
 * @param path where the steps are posted, and the only place to which the browser sends the cookie
 * @param cookieLife negative for a cookie that ends with the browser's session
 */
record SignInHandler(
        String path, Duration cookieLife, OidcClient client, TokenVerifier verifier, OutboundCalls calls, Clock clock) {

    private static final String COOKIE = "seckill_refresh";
    private static final int TEXT_MAX = 4096;
    private static final Pattern VERIFIER = Pattern.compile("[\\w.~-]{43,128}");

    enum Step {
        START,
        FINISH,
        RENEW,
        END;

        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private record Session(
            String token,
            long expiresInMillis,
            boolean isRenewable,
            @Nullable URI signOutUrl) {}

    CompletableFuture<Reply> handle(Step step, HttpHeaders headers, JsonBody body) {
        URI page = pageIn(body);
        return switch (step) {
            case START -> calls.run(() -> Reply.uncached(client.start(page)));
            case FINISH -> {
                String code = body.text("code", TEXT_MAX).map(String::strip).required();
                String secret = body.text("verifier", TEXT_MAX).required();
                if (!VERIFIER.matcher(secret).matches()) {
                    throw Problem.invalid("verifier", "must be the one that the start gave")
                            .toException();
                }
                yield calls.run(() -> client.finish(page, code, secret))
                        .thenCompose(granted -> signedIn(page, granted, ""));
            }
            case RENEW -> {
                String refreshToken = refreshTokenIn(headers);
                yield calls.run(() -> client.renew(page, refreshToken))
                        .thenCompose(granted -> signedIn(page, granted, refreshToken));
            }
            case END -> completedFuture(new Reply(204, Map.of("Set-Cookie", cookie(page, "")), new byte[0]));
        };
    }

    /** The token is verified here, so that a wrong audience is reported at once, and does not look like an endless sign-out. */
    private CompletableFuture<Reply> signedIn(URI page, OidcClient.Granted granted, String earlierRefreshToken) {
        String refreshToken = requireNonNullElse(granted.refreshToken(), earlierRefreshToken);
        return verifier.check("Bearer " + granted.token())
                .orProblem()
                .thenApply(user -> new Reply(
                        200,
                        Map.of(
                                "Content-Type",
                                "application/json",
                                "Cache-Control",
                                "no-store",
                                "Set-Cookie",
                                cookie(page, refreshToken)),
                        Json.bytes(new Session(
                                granted.token(),
                                user.expiresAtMillis() - clock.millis(),
                                !refreshToken.isEmpty(),
                                granted.signOutUrl()))));
    }

    private String cookie(URI page, String refreshToken) {
        return ResponseCookie.from(COOKIE, URLEncoder.encode(refreshToken, UTF_8))
                .path(path)
                .httpOnly(true)
                .sameSite("Strict")
                .secure(page.getScheme().equals("https"))
                .maxAge(refreshToken.isEmpty() ? Duration.ZERO : cookieLife)
                .build()
                .toString();
    }

    private static String refreshTokenIn(HttpHeaders headers) {
        return headers.getAll(HttpHeaderNames.COOKIE).stream()
                .flatMap(line -> ServerCookieDecoder.LAX.decodeAll(line).stream())
                .filter(cookie -> cookie.name().equals(COOKIE))
                .map(Cookie::value)
                .flatMap(SignInHandler::decoded)
                .findFirst()
                .orElseThrow(Problem.of(ErrorCode.UNAUTHENTICATED, "This browser is not signed in.")::toException);
    }

    private static Stream<String> decoded(String cookie) {
        try {
            return Stream.of(URLDecoder.decode(cookie, UTF_8)).filter(text -> !text.isBlank());
        } catch (IllegalArgumentException malformed) {
            return Stream.empty();
        }
    }

    /** The gateway does not know its public address, so the page gives its own. The login accepts only those that the shop has listed. */
    private static URI pageIn(JsonBody body) {
        try {
            var page = new URI(body.text("page", TEXT_MAX).required());
            if (("https".equals(page.getScheme()) || "http".equals(page.getScheme()))
                    && page.getRawFragment() == null
                    && page.getRawQuery() == null) {
                return page;
            }
        } catch (URISyntaxException malformed) {
            // It gets the same answer as a URL of another kind.
        }
        throw Problem.invalid("page", "must be an http or https URL with no query or fragment")
                .toException();
    }
}
