package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.ClosedLoopArrivals;
import dev.seckill.loadtest.generator.engine.LoadGenerator;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.TokenSigner;
import dev.seckill.loadtest.generator.engine.TrafficMix;
import dev.seckill.loadtest.generator.engine.Workload;
import java.time.Duration;
import java.util.Map;

/** Sends load in the same way to Seckill and to the baselines. */
public record LoadDriver(TokenSigner signer, int connections) {
    public static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);

    /** This is more than any seller accepts on a few cores. A faster one finishes early and is timed up to then. */
    private static final int ENOUGH_PER_SECOND = 25_000;

    public static LoadDriver of(LocalStack stack, int connections) {
        return new LoadDriver(new TokenSigner(stack.secrets().jwt(), Map.of()), connections);
    }

    /** Creates a driver whose buyers have that scope in their tokens. */
    public static LoadDriver of(LocalStack stack, int connections, String scope) {
        return new LoadDriver(new TokenSigner(stack.secrets().jwt(), Map.of("scope", scope)), connections);
    }

    public static int enoughFor(Duration time) {
        return Math.clamp(time.toMillis() * ENOUGH_PER_SECOND / 1_000, 1, BuyerPool.BUYERS_MAX);
    }

    public BuyerPool signIn(int buyers) {
        return new BuyerPool(signer, new TrafficMix.InTurn(buyers));
    }

    public BuyerPool signInEnoughFor(Duration time) {
        return signIn(enoughFor(time));
    }

    public Measurements flood(Workload workload, long requestsMax, Duration timeMax) {
        return new LoadGenerator(connections, REPLY_TIMEOUT)
                .send(workload, new ClosedLoopArrivals(requestsMax, timeMax));
    }

    /** Has each buyer of the pool claim once, unless the time runs out first. */
    public Measurements claimOnceEach(Endpoint endpoint, String saleId, BuyerPool pool, Duration timeMax) {
        return flood(new ClaimWorkload(endpoint, Lane.REAL, saleId, pool), pool.size(), timeMax);
    }
}
