package dev.seckill.loadtest.bench.seller;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Endpoint;
import dev.seckill.loadtest.load.generator.Flood;
import dev.seckill.loadtest.load.generator.LoadGenerator;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Mix;
import dev.seckill.loadtest.load.generator.TokenSigner;
import java.time.Duration;
import java.util.Map;

/** Sends buyers to sellers, in the same way for all of them. */
public record Buyers(TokenSigner signer, int connections) {
    public static final Duration REPLY_TIMEOUT = Duration.ofSeconds(5);

    /** More than any seller accepts on a few cores. One that is faster finishes early, and is timed to that point. */
    private static final int ENOUGH_PER_SECOND = 25_000;

    public static Buyers of(LocalStack stack, int connections) {
        return new Buyers(new TokenSigner(stack.secrets().jwt(), Map.of()), connections);
    }

    public static int enoughFor(Duration time) {
        return Math.clamp(time.toMillis() * ENOUGH_PER_SECOND / 1_000, 1, Crowd.BUYERS_MAX);
    }

    public Crowd signIn(int buyers) {
        return new Crowd(signer, new Mix.InTurn(buyers));
    }

    public Measurements flood(Claims claims, long requestsMax, Duration timeMax) {
        return new LoadGenerator(connections, REPLY_TIMEOUT).send(claims, new Flood(requestsMax, timeMax));
    }

    /** Each of the crowd claims once, unless the time runs out first. */
    public Measurements rush(Endpoint endpoint, String saleId, Crowd crowd, Duration timeMax) {
        return flood(new Claims(endpoint, Lane.REAL, saleId, crowd), crowd.size(), timeMax);
    }
}
