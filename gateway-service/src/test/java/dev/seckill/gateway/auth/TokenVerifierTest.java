package dev.seckill.gateway.auth;

import static dev.seckill.gateway.support.Fixtures.BUYER_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import dev.seckill.common.caller.Secret;
import dev.seckill.gateway.support.ControlledClock;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class TokenVerifierTest {
    private static final Secret PREVIOUS_KEY = new Secret("o".repeat(32));
    private static final Instant IN_A_MINUTE = ControlledClock.START.plusSeconds(60);

    private final ControlledClock clock = new ControlledClock();
    private final TokenVerifier verifier = new TokenVerifier(
            new Login(null, "https://login.example.com", "sales", "uid", List.of("scope")),
            List.of(BUYER_KEY, PREVIOUS_KEY),
            1 << 20,
            clock);

    @Test
    void aTokenThatHasBeenVerifiedStillExpires() {
        String token = bearer(good(), BUYER_KEY);

        clock.advance(Duration.ofMillis(59_999));
        assertThat(check(token))
                .isEqualTo(new TokenResult.Accepted(new Identity("ann", Set.of(), IN_A_MINUTE.toEpochMilli())));
        clock.advance(Duration.ofMillis(1));
        assertThat(check(token)).isEqualTo(TokenError.EXPIRED.rejection());
    }

    @Test
    void aTokenThatCameTooEarlyIsGoodFromThirtySecondsBeforeItsTime() {
        String token = bearer(good().claim("nbf", ControlledClock.START.getEpochSecond() + 31), BUYER_KEY);

        assertThat(check(token)).isEqualTo(TokenError.NOT_YET_VALID.rejection());
        clock.advance(Duration.ofSeconds(1));
        assertThat(check(token)).isInstanceOf(TokenResult.Accepted.class);
    }

    @Test
    void thePreviousSecretIsGoodAndNoOtherIs() {
        assertThat(check(bearer(good(), PREVIOUS_KEY))).isInstanceOf(TokenResult.Accepted.class);
        assertThat(check(bearer(good(), new Secret("x".repeat(32))))).isEqualTo(TokenError.BAD_SIGNATURE.rejection());
    }

    @ParameterizedTest
    @MethodSource
    void aBadTokenIsRejectedWithItsCause(String header, TokenError cause) {
        assertThat(check(header)).isEqualTo(cause.rejection());
    }

    static Stream<Arguments> aBadTokenIsRejectedWithItsCause() {
        return Stream.of(
                Arguments.of("Basic YW5uOg==", TokenError.MISSING),
                Arguments.of("Bearer not.a.token", TokenError.MALFORMED),
                Arguments.of("Bearer " + new PlainJWT(good().build()).serialize(), TokenError.MALFORMED),
                Arguments.of(bearer(good().issuer("https://other.example.com"), BUYER_KEY), TokenError.WRONG_ISSUER),
                Arguments.of(bearer(good().audience("mail"), BUYER_KEY), TokenError.WRONG_AUDIENCE),
                Arguments.of(bearer(good().claim("uid", null).subject("ann"), BUYER_KEY), TokenError.BAD_SUBJECT),
                Arguments.of(bearer(good().claim("uid", "a".repeat(129)), BUYER_KEY), TokenError.BAD_SUBJECT),
                Arguments.of(bearer(good().claim("uid", 1e30), BUYER_KEY), TokenError.BAD_SUBJECT));
    }

    @Test
    void aBuyersNumberAndAListOfScopesOrAudiencesAreUnderstood() {
        String token = bearer(
                good().claim("uid", 1001L)
                        .claim("scope", List.of("member", "vip"))
                        .audience(List.of("mail", "sales")),
                BUYER_KEY);

        assertThat(check(token))
                .isEqualTo(new TokenResult.Accepted(
                        new Identity("1001", Set.of("member", "vip"), IN_A_MINUTE.toEpochMilli())));
    }

    private TokenResult check(String authorization) {
        return verifier.check(new DefaultHttpHeaders().set("Authorization", authorization));
    }

    private static JWTClaimsSet.Builder good() {
        return new JWTClaimsSet.Builder()
                .claim("uid", "ann")
                .issuer("https://login.example.com")
                .audience("sales");
    }

    private static String bearer(JWTClaimsSet.Builder claims, Secret key) {
        return "Bearer " + TokenSigner.sign(claims, IN_A_MINUTE, key);
    }
}
