package dev.seckill.system.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.SortedSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("integration")
class PinsTest {
    @ParameterizedTest
    @EnumSource
    void whatAReleaseHadIsStillThere(Pin pin) throws IOException {
        SortedSet<String> current = pin.linesOf(Checkout.current());

        for (Release release : Release.all()) {
            assertThat(Files.readAllLines(release.file(pin.fileName())))
                    .as("%s of release %s", pin.fileName(), release)
                    .isNotEmpty()
                    .isSubsetOf(current);
        }
    }
}
