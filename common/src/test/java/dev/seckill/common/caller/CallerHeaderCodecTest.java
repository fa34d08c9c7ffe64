package dev.seckill.common.caller;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.Lane;
import java.time.Instant;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class CallerHeaderCodecTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final CallerHeaderCodec CODEC = new CallerHeaderCodec(new Secret("a".repeat(32)));
    private static final Caller CALLER =
            new Caller(Caller.Kind.BUYER, Lane.SHADOW, "买家.😀 \n", Set.of("member", "risk.ok"));

    @Test
    void anyBuyerIdSurvivesAsAHeaderOfPlainAscii() {
        String header = CODEC.sign(CALLER, NOW);

        assertThat(header).matches("[!-~]+");
        assertThat(CODEC.verify(header, NOW)).contains(CALLER);
    }

    @Test
    void aShadowCallerCannotBeEditedIntoARealOne() {
        assertThat(CODEC.verify(CODEC.sign(CALLER, NOW).replace("SHADOW", "REAL"), NOW))
                .isEmpty();
    }

    @Test
    void changingAnyOneCharacterBreaksTheSeal() {
        String header = CODEC.sign(CALLER, NOW);
        for (int at = 0; at < header.length(); at++) {
            var changed = new StringBuilder(header);
            changed.setCharAt(at, header.charAt(at) == '1' ? '2' : '1');

            assertThat(CODEC.verify(changed.toString(), NOW))
                    .as("character %d", at)
                    .isEmpty();
        }
    }

    @Test
    void aSealMadeWithAnotherKeyIsRefused() {
        assertThat(CODEC.verify(new CallerHeaderCodec(new Secret("b".repeat(32))).sign(CALLER, NOW), NOW))
                .isEmpty();
    }

    @Test
    void aSealLastsAMinute() {
        String header = CODEC.sign(CALLER, NOW);

        assertThat(CODEC.verify(header, NOW.plusSeconds(60))).isPresent();
        assertThat(CODEC.verify(header, NOW.plusSeconds(61))).isEmpty();
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(strings = {".", "BUYER", "BUYER.REAL.YW5u...99999999999."})
    void anUnsealedHeaderNamesNobody(String header) {
        assertThat(CODEC.verify(header, NOW)).isEmpty();
    }
}
