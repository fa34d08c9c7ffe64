package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.probe.Wrk;
import java.util.Map;

/** Measures nginx's fixed reply as a reference. Targets are fractions of its rate, so they apply on any machine. */
final class NginxReference implements AutoCloseable {
    static final String NAME = "nginx, one worker";

    private final BenchContext context;
    private final Figures figures;
    private final BaselineServer nginx;

    NginxReference(BenchContext context, Figures figures) {
        this.context = context;
        this.figures = figures;
        this.nginx = BaselineServer.nginx(context.stack, context.workFolder);
    }

    /** Measures nginx at the start of each round. */
    void inRounds(String name, Runnable round) {
        Wrk wrk = context.floodOfClaims(nginx.endpoint(), "s0000000");
        context.inRounds(name, () -> {
            ResourceMeter meter = new ResourceMeter(new Processes(Map.of("nginx", nginx.pid())));
            Wrk.Result result = wrk.flood(context.options.connections, context.options.seconds);
            figures.add(NAME, Measure.REFUSALS, result.refusedPerSecond());
            meter.read(result.replies()).addTo(figures, NAME);
            round.run();
        });
    }

    void judge(double share, String what, double rate) {
        figures.expectAtLeast(share, what + " ÷ nginx", rate / figures.median(NAME, Measure.REFUSALS));
    }

    @Override
    public void close() {
        nginx.close();
    }
}
