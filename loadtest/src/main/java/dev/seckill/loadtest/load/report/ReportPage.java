package dev.seckill.loadtest.load.report;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** A report as one HTML file that needs no network. The page's script lays the data out, and only ever as text. */
public final class ReportPage {
    private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

    private ReportPage() {}

    public static String of(Report report) {
        Map<String, String> parts = Map.of(
                "uplot.css", uplot("uPlot.min.css"),
                "uplot.js", uplot("uPlot.iife.min.js"),
                "report.css", Resources.text(ReportPage.class, "report.css"),
                "report.js", Resources.text(ReportPage.class, "report.js"),
                // With no "<" in it, no text can end the script element that holds the data.
                "data", JsonMapper.shared().writeValueAsString(report).replace("<", "\\u003c"));
        return SLOT.matcher(Resources.text(ReportPage.class, "report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(parts.get(slot.group(1)))));
    }

    private static String uplot(String file) {
        String version = Resources.text(ReportPage.class, "/META-INF/maven/org.webjars.npm/uplot/pom.properties")
                .replaceFirst("(?s).*\\bversion=(\\S+).*", "$1");
        return Resources.text(ReportPage.class, "/META-INF/resources/webjars/uplot/" + version + "/dist/" + file);
    }
}
