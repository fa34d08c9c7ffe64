package dev.seckill.gateway.funnel;

import dev.seckill.common.id.Lane;
import dev.seckill.common.metrics.Metrics;
import io.prometheus.metrics.core.metrics.Histogram;
import org.springframework.stereotype.Component;

/** Times the requests that go on to a service. A refusal is only counted: timing it would cost as much as making it. */
@Component
public class Replies {
    private final Histogram seconds;

    Replies(Metrics metrics) {
        this.seconds = metrics.seconds(
                "seckill_reply_seconds", "Until a forwarded request was answered.", "lane", "route", "status");
    }

    public void observe(Lane lane, String route, int status, long startNanos) {
        seconds.labelValues(lane.label(), route, status / 100 + "xx").observe((System.nanoTime() - startNanos) / 1e9);
    }
}
