package dev.seckill.loadtest.bench.figures;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class FiguresTest {
    private final Figures figures = new Figures();

    @Test
    void oneFreakRoundShowsInTheSpreadButNotInTheRatio() {
        DoubleStream.of(4_000, 90_000, 3_000).forEach(rate -> figures.add("ours", Measure.STORED, rate));
        DoubleStream.of(900, 1_100).forEach(rate -> figures.add("theirs", Measure.STORED, rate));

        assertThat(figures.ratio(Measure.STORED, "ours", "theirs")).isEqualTo(4);
        assertThat(Markdown.of(figures.result("orders"))).contains("4,000 (3,000 to 90,000)");
    }

    @Test
    void aRateThatRisesInEveryRoundIsFlaggedAsNotYetWarm() {
        DoubleStream.of(1_000, 1_500, 2_000).forEach(rate -> figures.add("cold", Measure.STORED, rate));
        DoubleStream.of(1_000, 1_010, 1_020).forEach(rate -> figures.add("level", Measure.STORED, rate));

        assertThat(figures.result("orders").notes()).singleElement().asString().startsWith("cold");
    }

    @Test
    void aTargetIsMissedFromTheWrongSideOrAgainstABaselineThatDidNothing() {
        assertThat(List.of(Target.atLeast(4, "ratio", 4), Target.atMost(1.3, "cost", 1.3)))
                .allMatch(Target::met);
        assertThat(List.of(
                        Target.atLeast(4, "ratio", 3.9),
                        Target.atMost(1.3, "cost", 1.4),
                        Target.atLeast(4, "ratio", Double.POSITIVE_INFINITY)))
                .noneMatch(Target::met);
    }
}
