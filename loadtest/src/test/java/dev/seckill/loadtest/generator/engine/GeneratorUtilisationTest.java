package dev.seckill.loadtest.generator.engine;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GeneratorUtilisationTest {
    private static final long REQUESTS = 10_000;

    @Test
    void aGeneratorThatFillsItsCoreIsTheLimit() {
        assertThat(new GeneratorUtilisation(0.95, 0, 0).describe(REQUESTS, 0))
                .startsWith("The generator was the limit");
    }

    @Test
    void aSlowServerIsNotExcusedByAFewHiccupsOfTheGenerator() {
        assertThat(new GeneratorUtilisation(0.15, 170, 3_000).describe(REQUESTS, 6_000))
                .contains("waited for a connection")
                .doesNotContain("was the limit");
    }

    @Test
    void aGeneratorThatSendsOnTimeHasKeptUp() {
        assertThat(new GeneratorUtilisation(0.5, 20, 20).describe(REQUESTS, 0)).startsWith("The generator kept up");
    }
}
