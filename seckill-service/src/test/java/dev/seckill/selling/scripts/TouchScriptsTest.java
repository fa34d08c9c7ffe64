package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("integration")
class TouchScriptsTest {
    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    @AfterEach
    void takeWritesAgain() {
        REDIS.commands().configSet("min-replicas-to-write", "0");
    }

    /** A replaced primary lacks what was written to its successor. Only a refusal makes the connection leave it. */
    @ParameterizedTest
    @ValueSource(strings = {"touch_hold", "touch_outbox"})
    void aPrimaryThatIsCutOffRefusesEvenIfItHasNothingToTouch(String script) {
        assertThat(touch(script)).isZero();

        REDIS.commands().configSet("min-replicas-to-write", "1");

        assertThatThrownBy(() -> touch(script)).hasMessageStartingWith("NOREPLICAS");
    }

    private static long touch(String script) {
        return REDIS.number(script, List.of("first", "second", "third"), "1-1", "an-order", 1_000);
    }
}
