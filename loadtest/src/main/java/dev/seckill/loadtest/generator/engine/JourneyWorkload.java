package dev.seckill.loadtest.generator.engine;

import com.standardwebhooks.Webhook;
import dev.seckill.loadtest.client.Endpoint;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Sends a {@link Journey} for each arrival, and records the latencies of each step. */
public final class JourneyWorkload implements Workload {
    /**
     * What each buyer of a run does.
     *
     * @param first {@link Step#TIME} to load the page, or {@link Step#CLAIM} to go without
     * @param isDraw the journey ends with an entry, since a draw has no winners until it is made
     */
    public record Plan(
            RequestWriter writer, String saleId, BuyerPool pool, Webhook paymentKey, Step first, boolean isDraw) {}

    private final Plan plan;
    private final Map<Step, Map<String, Histogram>> micros = new EnumMap<>(Step.class);
    private long begun;

    public JourneyWorkload(Plan plan) {
        this.plan = plan;
    }

    @Override
    public Endpoint endpoint() {
        return plan.writer().endpoint();
    }

    @Override
    public Session nextSession() {
        return new Journey(plan, begun++, this::record);
    }

    public boolean endsWithAPurchase() {
        return !plan.isDraw();
    }

    /** Returns the latencies by step and outcome, each timed from sending. Call it only after the run. */
    public Map<String, Map<String, Latency>> steps() {
        Map<String, Map<String, Latency>> steps = new LinkedHashMap<>();
        micros.forEach((step, byOutcome) -> steps.put(step.toString(), Latency.ofEach(byOutcome)));
        return steps;
    }

    private void record(Step step, String outcome, long nanos) {
        Latency.record(micros.computeIfAbsent(step, first -> new HashMap<>()), outcome, nanos / 1_000);
    }
}
