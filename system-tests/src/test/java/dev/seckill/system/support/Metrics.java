package dev.seckill.system.support;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;

/** Reads the Prometheus metrics of the services. */
public record Metrics(LocalStack stack, SeckillClient client) {
    public String scrape(String service) {
        return client.at(stack.metricsUrl(service))
                .send(Request.raw("GET", "/metrics"))
                .expect(200)
                .body();
    }

    /** Returns the sum of the series whose lines start with this text. */
    public double sum(String service, String series) {
        return scrape(service)
                .lines()
                .filter(line -> line.startsWith(series))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** The requests that this limit of the first gateway has refused. */
    public double refusedBy(String limit, Lane lane) {
        return sum("gateway-1", "seckill_requests_refused_total{lane=\"%s\",limit=\"%s\"}".formatted(lane, limit));
    }
}
