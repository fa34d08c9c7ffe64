package dev.seckill.gateway.challenge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.gateway.support.ControlledClock;
import dev.seckill.gateway.support.Fixtures;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.altcha.altcha.Altcha;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class ChallengeServiceTest {

    private final ControlledClock clock = new ControlledClock();
    private final StandardEnvironment environment = withSecrets();
    private final PassCodec passes = new PassCodec(environment);
    private final ProofOfWork work = new ProofOfWork(new ChallengeProperties(50, 50), environment, clock);
    private final SaleSnapshot sale = saleWith("PROOF_OF_WORK");

    @Test
    void aSolutionCountsUntilItsPuzzleExpiresAndAReplayGainsNoTime() throws Exception {
        Instant end = clock.instant().plus(PassCodec.LIFETIME);
        String solution = encoded(solved());

        clock.advance(PassCodec.LIFETIME.minusMillis(1));
        assertThat(work.verify(sale.ref(), "ann", solution)).contains(end);
        clock.advance(Duration.ofMillis(1));
        assertThat(work.verify(sale.ref(), "ann", solution)).isEmpty();
    }

    @Test
    void noPartOfASolutionCanBeChanged() throws Exception {
        Map<String, Object> solved = solved();
        String salt = (String) solved.get("salt");
        Map<String, Object> changes = Map.of(
                "number",
                (int) solved.get("number") + 1,
                "salt",
                salt.replace("expires=", "expires=9"),
                "signature",
                "00",
                "algorithm",
                "SHA-1",
                "challenge",
                "00");

        changes.forEach((field, value) -> {
            Map<String, Object> changed = new HashMap<>(solved);
            changed.put(field, value);
            assertThat(work.verify(sale.ref(), "ann", encoded(changed)))
                    .as(field)
                    .isEmpty();
        });
        assertThat(work.verify(sale.ref().in(Lane.SHADOW), "ann", encoded(solved)))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"%%%", "bnVsbA==", "e30=", "W10=", "...."})
    void anyOtherTextIsNeitherASolutionNorAPass(String text) {
        assertThat(work.verify(sale.ref(), "ann", text)).isEmpty();
        assertThat(passes.admits(text, sale, "ann", clock.millis())).isFalse();
    }

    @Test
    void aPassEndsAtItsExpiryAndNoCharacterOfItCanBeChanged() {
        String pass = passes.sign(sale, "ann", clock.instant().plusSeconds(1));

        assertThat(passes.admits(pass, sale, "ann", clock.millis() + 999)).isTrue();
        assertThat(passes.admits(pass, sale, "ann", clock.millis() + 1000)).isFalse();
        for (int place = 0; place < pass.length(); place++) {
            var changed = new StringBuilder(pass);
            changed.setCharAt(place, pass.charAt(place) == '9' ? '8' : '9');
            assertThat(passes.admits(changed.toString(), sale, "ann", clock.millis()))
                    .as(changed.toString())
                    .isFalse();
        }
    }

    @Test
    void aProofOfWorkDoesNotServeForACaptcha() {
        String pass = passes.sign(sale, "ann", clock.instant().plusSeconds(1));

        assertThat(passes.admits(pass, saleWith("CAPTCHA"), "ann", clock.millis()))
                .isFalse();
    }

    @Test
    void aCaptchaWithNoProviderNamesTheSetting() {
        var none = new CaptchaProperties(null, "", "", List.of(), "", "");
        var service =
                new ChallengeService(work, none, new CaptchaVerifier(none), passes, clock, new SimpleMeterRegistry());

        assertThatThrownBy(() -> service.challenge(saleWith("CAPTCHA"), "ann"))
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refused -> assertThat(refused.problem().detail()).contains("seckill.captcha.provider"));
        assertThatThrownBy(() -> new CaptchaProperties(CaptchaProvider.HCAPTCHA, "key", "", List.of(), "", ""))
                .hasMessageContaining(".secret");
    }

    private Map<String, Object> solved() throws Exception {
        ProofOfWork.Puzzle puzzle = work.puzzle(sale.ref(), "ann");
        int number = Altcha.solveChallenge(
                        puzzle.challenge(), puzzle.salt(), Altcha.Algorithm.SHA256, puzzle.maxnumber(), 0)
                .number;
        return Map.of(
                "algorithm",
                puzzle.algorithm(),
                "challenge",
                puzzle.challenge(),
                "number",
                number,
                "salt",
                puzzle.salt(),
                "signature",
                puzzle.signature());
    }

    private static String encoded(Map<String, Object> solution) {
        return Base64.getEncoder().encodeToString(Json.bytes(solution));
    }

    private static SaleSnapshot saleWith(String challenge) {
        return Fixtures.sale(Lane.REAL, 1, SaleSnapshot.OperatorState.ON, Map.of("challenge", challenge));
    }

    private static StandardEnvironment withSecrets() {
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("secrets", Fixtures.SECRETS));
        return environment;
    }
}
