package dev.seckill.loadtest.bench;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.gateway.RedisLayers;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.probe.Meter;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Endpoint;
import dev.seckill.loadtest.load.generator.Measurements;
import io.lettuce.core.RedisClient;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The same wrk flood at a sold-out sale, against Seckill, nginx and a gateway that asks Redis at each layer. */
record RefusalsRow(Rig rig, Figures figures) implements Runnable {
    private static final String OURS = SeckillSeller.NAME;
    private static final String NGINX = "nginx, one worker";
    private static final String PER_LAYER = "Gateway that asks Redis per layer";
    private static final String SOLD_OUT = "SOLD_OUT";
    private static final Duration FUNNEL_FLUSHED_WITHIN = Duration.ofSeconds(3);
    private static final Pattern COMMANDS = Pattern.compile("total_commands_processed:(\\d+)");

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
        SeckillSeller seckill = rig.seckill();
        String saleId = rig.soldOutSale();
        Crowd crowd = rig.buyers.signIn(Rig.FLOOD_BUYERS);
        Function<Endpoint, Wrk> wrkAt =
                endpoint -> Wrk.prepare(new Claims(endpoint, Lane.REAL, saleId, crowd), crowd.size(), rig.scratch);
        try (RedisClient client = RedisClient.create(BaselineServer.redisUrl(rig.stack));
                BaselineServer nginx = BaselineServer.nginx(rig.stack, rig.scratch);
                BaselineServer perLayer = BaselineServer.perLayerGateway(rig.stack, rig.scratch)) {
            RedisCommands<String, String> redis = client.connect().sync();
            RedisLayers.announce(redis, saleId, Instant.now().plus(Duration.ofDays(1)), true);
            Refuser ours = new Refuser(OURS, seckill.processes(), wrkAt.apply(seckill.endpoint()));
            Refuser fixed =
                    new Refuser(NGINX, new Processes(Map.of("nginx", nginx.pid())), wrkAt.apply(nginx.endpoint()));
            Refuser asking = new Refuser(
                    PER_LAYER,
                    Processes.of(rig.stack, "redis").and("gateway", perLayer.pid()),
                    wrkAt.apply(perLayer.endpoint()));
            List.of(asking, ours).forEach(refuser -> warm(refuser, saleId));
            rig.inRounds("refusals", () -> List.of(fixed, asking, ours).forEach(refuser -> measure(refuser, redis)));
            noteFunnel(seckill, saleId, ours.replies().sum());
        }
        seckill.close(saleId);

        figures.judge(Target.atLeast(0.5, "Refusals/s ÷ nginx", figures.ratio(Measure.REFUSALS, OURS, NGINX)));
        figures.judge(Target.atLeast(
                6,
                "Refusals/s ÷ the gateway that asks Redis per layer",
                figures.ratio(Measure.REFUSALS, OURS, PER_LAYER)));
        figures.judge(Target.atMost(
                0.01,
                "Redis commands per refusal",
                figures.of(OURS, Measure.REDIS_COMMANDS).median()));
    }

    /** wrk does not read bodies, so a sample afterwards shows that the refusal is the one that is meant. */
    private void warm(Refuser refuser, String saleId) {
        rig.say("warming " + refuser.name());
        refuser.flood(rig.sizes.connections, Math.max(1, rig.sizes.warmSeconds / 2));
        Measurements sample =
                rig.buyers.rush(refuser.wrk().endpoint(), saleId, rig.buyers.signIn(1_000), Buyers.REPLY_TIMEOUT);
        if (sample.count(SOLD_OUT) < sample.requests()) {
            throw new LauncherException(
                    "%s should say only %s, but said %s.".formatted(refuser.name(), SOLD_OUT, sample.counts()));
        }
    }

    private void measure(Refuser refuser, RedisCommands<String, String> redis) {
        String name = refuser.name();
        long commandsBefore = commandsRun(redis);
        Meter meter = new Meter(refuser.processes());
        Wrk.Result result = refuser.flood(rig.sizes.connections, rig.sizes.seconds);
        Meter.Bill bill = meter.read(result.replies());
        figures.add(name, Measure.REFUSALS, result.refused() / result.seconds());
        figures.add(name, Measure.P99, result.p99Millis());
        bill.addTo(figures, name);
        if (!name.equals(NGINX)) {
            figures.add(
                    name, Measure.REDIS_COMMANDS, (double) (commandsRun(redis) - commandsBefore) / result.replies());
            bill.itemiseIn(figures, name);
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

    /** Those of background work and those that scripts run count too. */
    private static long commandsRun(RedisCommands<String, String> redis) {
        return COMMANDS.matcher(redis.info("stats"))
                .results()
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .findFirst()
                .orElseThrow();
    }
}
