package dev.seckill.common.caller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class SecretTest {
    private static final String RANDOM = "9f1c07be52d84a36e0b7c5913fa2d86b";
    private static final String WEAK = "a".repeat(64);

    @ParameterizedTest
    @CsvSource({
        "'', is not set",
        "9f1c07be52d84a36e0b7c5913fa2d86, is too short",
        "00000000000000000000000000000000, is weak",
        "0123456789abcdef0123456789abcdef, is weak",
        "abcdefghijklmnopqrstuvwxyz0123456789, is weak",
        "hunter2!hunter2!hunter2!hunter2!hunter2!, is weak",
        "CHANGE_ME_CHANGE_ME_CHANGE_ME_CHANGE_ME, is weak",
        "please-change-this-secret-in-production, is weak",
        "a-string-secret-at-least-256-bits-long, is weak",
        "whsec_AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=, is weak"
    })
    void aMissingShortOrWeakSecretIsNamedAndNotShown(String text, String fault) {
        assertThatThrownBy(() -> Secret.named("SECKILL_KEY", with(Map.of("SECKILL_KEY", text))))
                .hasMessageStartingWith("SECKILL_KEY " + fault)
                .satisfies(refusal -> assertThat(
                                text.isEmpty() || !refusal.getMessage().contains(text))
                        .isTrue());
    }

    @Test
    void theShortestRandomKeysAreTaken() {
        var random = new Random(1);
        for (int keys = 0; keys < 20_000; keys++) {
            byte[] key = new byte[24];
            random.nextBytes(key);
            assertThat(List.of(
                            HexFormat.of().formatHex(key, 0, 16),
                            Base64.getEncoder().encodeToString(key)))
                    .noneMatch(WeakSecretDetector::isEasy);
        }
    }

    @Test
    void aWeakSecretCanBeRotatedOutButNotIn() {
        assertThat(Secret.withPrevious(
                        "SECKILL_KEY", with(Map.of("SECKILL_KEY", RANDOM, "SECKILL_KEY_PREVIOUS", WEAK))))
                .extracting(Secret::text)
                .containsExactly(RANDOM, WEAK);
        assertThatThrownBy(() -> Secret.withPrevious(
                        "SECKILL_KEY", with(Map.of("SECKILL_KEY", WEAK, "SECKILL_KEY_PREVIOUS", RANDOM))))
                .hasMessageStartingWith("SECKILL_KEY is weak");
    }

    @Test
    void anOperatorMayAllowWeakSecrets() {
        Environment lax = with(Map.of("SECKILL_KEY", WEAK, "seckill.allow-weak-secrets", "true"));

        assertThat(Secret.named("SECKILL_KEY", lax).text()).isEqualTo(WEAK);
    }

    private static Environment with(Map<String, Object> settings) {
        var environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("test", settings));
        return environment;
    }
}
