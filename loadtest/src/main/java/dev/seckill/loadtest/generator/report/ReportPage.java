package dev.seckill.loadtest.generator.report;

import static java.util.Objects.requireNonNull;

import dev.seckill.launcher.files.TextFiles;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** Renders a report as one HTML file that needs no network. The page's script inserts the data only as text. */
public final class ReportPage {
    private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

    private ReportPage() {}

    public static String of(Report report) {
        Map<String, String> parts = Map.of(
                "uplot.css", uplot("uPlot.min.css"),
                "uplot.js", uplot("uPlot.iife.min.js"),
                "report.css", TextFiles.resource(ReportPage.class, "report.css"),
                "report.js", TextFiles.resource(ReportPage.class, "report.js"),
                // Escaping "<" ensures that no text in the data can close the script element that holds it.
                "data", JsonMapper.shared().writeValueAsString(report).replace("<", "\\u003c"));
        return SLOT.matcher(TextFiles.resource(ReportPage.class, "report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(parts.get(slot.group(1)))));
    }

    private static String uplot(String file) {
        String version = TextFiles.resource(ReportPage.class, "/META-INF/maven/org.webjars.npm/uplot/pom.properties")
                .replaceFirst("(?s).*\\bversion=(\\S+).*", "$1");
        return TextFiles.resource(ReportPage.class, "/META-INF/resources/webjars/uplot/" + version + "/dist/" + file);
    }
}
