package dev.seckill.common.caller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class CallerSealTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final CallerSeal SEAL = new CallerSeal(new Secret("a".repeat(32)));
    private static final Caller CALLER =
            new Caller(Caller.Kind.BUYER, Lane.SHADOW, "买家.😀 \n", Set.of("member", "risk.ok"));

    @Test
    void anyBuyerIdSurvivesAsAHeaderOfPlainAscii() {
        String header = SEAL.seal(CALLER, NOW);

        assertThat(header).matches("[!-~]+");
        assertThat(SEAL.open(header, NOW)).contains(CALLER);
    }

    @Test
    void aShadowCallerCannotBeEditedIntoARealOne() {
        assertThat(SEAL.open(SEAL.seal(CALLER, NOW).replace("SHADOW", "REAL"), NOW))
                .isEmpty();
    }

    @Test
    void changingAnyOneCharacterBreaksTheSeal() {
        String header = SEAL.seal(CALLER, NOW);
        for (int at = 0; at < header.length(); at++) {
            var changed = new StringBuilder(header);
            changed.setCharAt(at, header.charAt(at) == '1' ? '2' : '1');

            assertThat(SEAL.open(changed.toString(), NOW))
                    .as("character %d", at)
                    .isEmpty();
        }
    }

    @Test
    void aSealMadeWithAnotherKeyIsRefused() {
        assertThat(SEAL.open(new CallerSeal(new Secret("b".repeat(32))).seal(CALLER, NOW), NOW))
                .isEmpty();
    }

    @Test
    void aSealLastsAMinute() {
        String header = SEAL.seal(CALLER, NOW);

        assertThat(SEAL.open(header, NOW.plusSeconds(60))).isPresent();
        assertThat(SEAL.open(header, NOW.plusSeconds(61))).isEmpty();
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {".", "BUYER", "BUYER.REAL.YW5u...99999999999."})
    void anUnsealedHeaderNamesNobody(String header) {
        assertThat(SEAL.open(header, NOW)).isEmpty();
    }
}
