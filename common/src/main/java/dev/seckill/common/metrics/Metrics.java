package dev.seckill.common.metrics;

import com.google.common.base.Suppliers;
import dev.seckill.common.problem.StoreUnavailable;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.CounterWithCallback;
import io.prometheus.metrics.core.metrics.GaugeWithCallback;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;

/** A service's Prometheus metrics, on a port of their own. No label's value may come from a client. */
public final class Metrics implements SmartLifecycle {
    private static final double[] SECONDS = {0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300};

    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final String address;
    private final int port;
    private @Nullable HTTPServer server;

    /** Takes the values that a metric has at this moment. */
    public interface Samples {
        void add(long value, String... labels);
    }

    public Metrics(Environment environment) {
        this.address = environment.getProperty("seckill.metrics.address", "127.0.0.1");
        this.port = environment.getRequiredProperty("seckill.metrics.port", Integer.class);
        JvmMemoryMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        ProcessMetrics.builder().register(registry);
    }

    public Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }

    public Histogram seconds(String name, String help, String... labels) {
        return Histogram.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .classicOnly()
                .classicUpperBounds(SECONDS)
                .withoutExemplars()
                .register(registry);
    }

    public void gauge(String name, String help, List<String> labels, Consumer<Samples> read) {
        GaugeWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels.toArray(String[]::new))
                .callback(out -> read.accept((value, names) -> out.call((double) value, names)))
                .register(registry);
    }

    /** A counter that is kept elsewhere. */
    public void total(String name, String help, List<String> labels, Consumer<Samples> read) {
        CounterWithCallback.builder()
                .name(name)
                .help(help)
                .labelNames(labels.toArray(String[]::new))
                .callback(out -> read.accept((value, names) -> out.call((double) value, names)))
                .register(registry);
    }

    /**
     * Asks about all the subjects at once, and leaves out those whose store is down, so that an outage cannot make
     * a scrape time out. The metrics of one scrape share one reading.
     */
    public static <K, V> Supplier<Map<K, V>> readingOf(List<K> subjects, Function<K, V> ask) {
        return Suppliers.memoizeWithExpiration(
                () -> {
                    Map<K, V> answers = new ConcurrentHashMap<>();
                    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                        subjects.forEach(subject -> threads.execute(() -> {
                            try {
                                answers.put(subject, ask.apply(subject));
                            } catch (StoreUnavailable down) {
                                // Its series are absent, and seckill_part_up says why.
                            }
                        }));
                    }
                    return answers;
                },
                Duration.ofSeconds(1));
    }

    @Override
    public void start() {
        try {
            server = HTTPServer.builder()
                    .hostname(address)
                    .port(port)
                    .registry(registry)
                    .buildAndStart();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot serve metrics on port " + port + ". Set seckill.metrics.port.", e);
        }
    }

    @Override
    public void stop() {
        if (server != null) {
            server.close();
            server = null;
        }
    }

    @Override
    public boolean isRunning() {
        return server != null;
    }
}
