package dev.seckill.system.upgrade;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Seckill's own metrics, as the first instance of each service serves them. */
final class Metrics {
    static final String FILE_NAME = "metrics.txt";

    private static final Pattern LABEL = Pattern.compile("[{,](\\w+)=\"");

    private Metrics() {}

    /** A line for each series' name, and one for each of its labels. */
    static SortedSet<String> namesAndLabels(LocalStack stack, SeckillClient client) {
        SortedSet<String> lines = new TreeSet<>();
        for (String service : List.of("gateway", "seckill", "order")) {
            for (String sample : samples(stack, client, service + "-1")) {
                String series = service + " " + sample.replaceAll("[{ ].*", "");
                lines.add(series);
                LABEL.matcher(sample).results().forEach(label -> lines.add(series + " " + label.group(1)));
            }
        }
        return lines;
    }

    static List<String> samples(LocalStack stack, SeckillClient client, String instance) {
        return client.at(stack.metricsUrl(instance))
                .send(Request.raw("GET", "/metrics"))
                .expect(200)
                .body()
                .lines()
                .filter(line -> line.startsWith("seckill_"))
                .toList();
    }
}
