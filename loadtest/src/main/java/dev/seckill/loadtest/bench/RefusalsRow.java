package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.gateway.RedisLayers;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Measures refusals of a sold-out sale with wrk, in Seckill, nginx and a gateway that asks Redis at each layer. */
record RefusalsRow(BenchContext context, Figures figures) implements Runnable {
    private static final String OURS = SeckillSeller.NAME;
    private static final String NGINX = NginxReference.NAME;
    private static final String PER_LAYER = "Gateway that asks Redis per layer";
    private static final String SOLD_OUT = "SOLD_OUT";
    private static final Duration FUNNEL_FLUSHED_WITHIN = Duration.ofSeconds(3);

    private record Refuser(String name, Processes processes, Wrk wrk, LongAdder replies) {
        Refuser(String name, Processes processes, Wrk wrk) {
            this(name, processes, wrk, new LongAdder());
        }

        Wrk.Result flood(int connections, int seconds) {
            Wrk.Result result = wrk.flood(connections, seconds);
            replies.add(result.replies());
            return result;
        }
    }

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        String saleId = context.soldOutSale();
        Function<Endpoint, Wrk> wrkAt = endpoint -> context.floodOfClaims(endpoint, saleId);
        try (RedisConnection redis = RedisConnection.of(context.stack);
                BaselineServer nginx = BaselineServer.nginx(context.stack, context.workFolder);
                BaselineServer perLayer = BaselineServer.perLayerGateway(context.stack, context.workFolder)) {

            RedisLayers.announce(redis.commands(), saleId, Instant.now().plus(Duration.ofDays(1)), true);
            Refuser ours = new Refuser(OURS, seckill.processes(), wrkAt.apply(seckill.endpoint()));
            Refuser fixed =
                    new Refuser(NGINX, new Processes(Map.of("nginx", nginx.pid())), wrkAt.apply(nginx.endpoint()));
            Refuser asking = new Refuser(
                    PER_LAYER,
                    Processes.of(context.stack, "redis").and("gateway", perLayer.pid()),
                    wrkAt.apply(perLayer.endpoint()));
            List.of(asking, ours).forEach(refuser -> warm(refuser, saleId));
            context.inRounds(
                    "refusals", () -> List.of(fixed, asking, ours).forEach(refuser -> measure(refuser, redis)));
            noteFunnel(seckill, saleId, ours.replies().sum());
        }
        seckill.close(saleId);

        figures.expectAtLeast(0.8, "Refusals/s ÷ nginx", figures.ratio(Measure.REFUSALS, OURS, NGINX));
        figures.expectAtLeast(
                6,
                "Refusals/s ÷ the gateway that asks Redis per layer",
                figures.ratio(Measure.REFUSALS, OURS, PER_LAYER));
        figures.expectAtMost(0.01, "Redis commands per refusal", figures.median(OURS, Measure.REDIS_COMMANDS));
    }

    /** wrk does not read response bodies, so a sample afterwards checks that the refusals are the expected ones. */
    private void warm(Refuser refuser, String saleId) {
        context.say("warming " + refuser.name());
        refuser.flood(context.options.connections, context.options.warmSecondsOver(2));
        Measurements sample = context.buyers.claimOnceEach(
                refuser.wrk().endpoint(), saleId, context.buyers.signIn(1_000), LoadDriver.REPLY_TIMEOUT);
        if (sample.count(SOLD_OUT) < sample.requests()) {
            throw new LauncherException(
                    "%s should say only %s, but said %s.".formatted(refuser.name(), SOLD_OUT, sample.counts()));
        }
    }

    private void measure(Refuser refuser, RedisConnection redis) {
        String name = refuser.name();
        long commandsBefore = commandsRun(redis);
        ResourceMeter meter = new ResourceMeter(refuser.processes());
        Wrk.Result result = refuser.flood(context.options.connections, context.options.seconds);
        ResourceMeter.Usage usage = meter.read(result.replies());
        figures.add(name, Measure.REFUSALS, result.refusedPerSecond());
        figures.add(name, Measure.P99, result.p99Millis());
        usage.addTo(figures, name);
        if (!name.equals(NGINX)) {
            figures.add(
                    name, Measure.REDIS_COMMANDS, (double) (commandsRun(redis) - commandsBefore) / result.replies());
            usage.itemiseIn(figures, name);
        }
        if (result.refused() < result.replies() || result.socketErrors() > 0) {
            figures.note("In one round, %s did not refuse every request: %s.".formatted(name, result));
        }
    }

    private void noteFunnel(SeckillSeller seckill, String saleId, long replies) {
        Operator operator = seckill.client().operator();
        Await.until(
                FUNNEL_FLUSHED_WITHIN, () -> operator.funnel(saleId).expect(200).number("requests") >= replies);
        JsonNode outcomes = operator.funnel(saleId).expect(200).json().path("outcomes");
        String counts = outcomes.propertyStream()
                .filter(outcome -> outcome.getValue().asLong() > 0)
                .map(outcome ->
                        "%s %,d".formatted(outcome.getKey(), outcome.getValue().asLong()))
                .collect(joining(", "));
        figures.note("Seckill's funnel for the sale, with its selling out and the warm-up: " + counts + ".");
    }

    /** The count includes the commands of background work and those that scripts run. */
    private static long commandsRun(RedisConnection redis) {
        return redis.info("stats", "total_commands_processed");
    }
}
