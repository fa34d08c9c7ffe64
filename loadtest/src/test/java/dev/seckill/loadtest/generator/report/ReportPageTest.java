package dev.seckill.loadtest.generator.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.generator.engine.Latency;
import dev.seckill.loadtest.generator.engine.SecondStatistics;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class ReportPageTest {
    private static final String TITLE = "</script><img src=x onerror=alert(1)><!-- {{report.js}} $1 \\ 秒杀";

    private final String page = ReportPage.of(reportTitled(TITLE));

    @Test
    void aSalesTitleStaysText() {
        Matcher data = Pattern.compile("id=\"data\">(.*?)</script>").matcher(page);

        assertThat(page).doesNotContain("<img", "<!--", "innerHTML =");
        assertThat(data.find()).isTrue();
        assertThat(JsonMapper.shared()
                        .readTree(data.group(1))
                        .at("/subject/title")
                        .asString())
                .isEqualTo(TITLE);
    }

    @Test
    void thePageCarriesItsChartsAndFetchesNothing() {
        assertThat(page).contains("var uPlot=", "default-src 'none'").doesNotContain("<script src", "<link");
    }

    private static Report reportTitled(String title) {
        Latency latency = new Latency(1, 2, 2, 2, 2, 2);
        return new Report(
                new Report.Subject(
                        "http://127.0.0.1:8080", "shadow", "s1", title, "steady", 1, 1, 1, "2030-01-01T00:00:00Z"),
                new Report.Summary(1, 1, 1, 0, latency, false, "The generator kept up."),
                Map.of("ACCEPTED", latency),
                Map.of("stock", 1L),
                null,
                null,
                null,
                List.of(new SecondStatistics(1, 1, Map.of("ACCEPTED", 1L), latency)),
                List.of(new Report.Stock(1, 0)));
    }
}
