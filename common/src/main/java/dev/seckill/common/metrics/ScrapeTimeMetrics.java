package dev.seckill.common.metrics;

import com.google.common.base.Suppliers;
import dev.seckill.common.problem.StoreUnavailableException;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Metrics that are read from a store at each scrape, and whose series are absent while that store is down. A Micrometer
 * gauge has fixed tags and always has a value, so these register with the Prometheus registry behind Micrometer.
 */
public final class ScrapeTimeMetrics {
    private final PrometheusRegistry registry;

    /** Takes the values that a metric has at this moment. No label's value may come from a client. */
    public interface Samples {
        void add(long value, String... labels);
    }

    public ScrapeTimeMetrics(PrometheusRegistry registry) {
        this.registry = registry;
    }

    public void gauge(String name, String help, List<String> labels, Consumer<Samples> read) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels.toArray(String[]::new))
                .callback(out -> read.accept((value, names) -> out.call((double) value, names)))
                .register(registry);
    }

    public void counter(String name, String help, List<String> labels, Consumer<Samples> read) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels.toArray(String[]::new))
                .callback(out -> read.accept((value, names) -> out.call((double) value, names)))
                .register(registry);
    }

    /**
     * Asks about all the subjects at once, and leaves out those whose store is down, so that an outage cannot make a
     * scrape time out. The metrics of one scrape share one reading.
     */
    public static <K, V> Supplier<Map<K, V>> readingOf(List<K> subjects, Function<K, V> ask) {
        return Suppliers.memoizeWithExpiration(
                () -> {
                    Map<K, V> answers = new ConcurrentHashMap<>();
                    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                        subjects.forEach(subject -> threads.execute(() -> {
                            try {
                                answers.put(subject, ask.apply(subject));
                            } catch (StoreUnavailableException down) {
                                // The subject's series are absent, and seckill_part_up says why.
                            }
                        }));
                    }
                    return answers;
                },
                Duration.ofSeconds(1));
    }
}
