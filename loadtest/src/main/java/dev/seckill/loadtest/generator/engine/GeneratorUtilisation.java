package dev.seckill.loadtest.generator.engine;

import java.time.Duration;

/**
 * Shows whether the generator itself kept up with its schedule.
 *
 * @param busiestShare the fraction of a core that its thread used in its busiest second
 * @param heldUp requests that were late because the thread was busy or was not given a core
 * @param sentLate requests that were sent late for any reason, such as no connection being free
 */
public record GeneratorUtilisation(double busiestShare, long heldUp, long sentLate) {
    static final Duration LATE = Duration.ofMillis(20);

    private static final double SATURATED = 0.9;
    private static final double NOTABLE_SHARE = 0.01;
    private static final double SHARE_OF_BLAME = 0.1;

    /** A few delays of the generator's own do not count when the server kept many times as many requests waiting. */
    boolean wasTheLimit(long requests, long notSent) {
        return busiestShare >= SATURATED
                || heldUp > Math.max(requests * NOTABLE_SHARE, (sentLate + notSent) * SHARE_OF_BLAME);
    }

    String describe(long requests, long notSent) {
        String use = "used at most %.0f%% of a core".formatted(100 * busiestShare);
        if (wasTheLimit(requests, notSent)) {
            return ("The generator was the limit: it %s, and held up %.1f%% of the requests by over %d ms."
                            + " Lower --rate, or give it a core of its own.")
                    .formatted(use, 100.0 * heldUp / requests, LATE.toMillis());
        }
        long waited = sentLate + notSent;
        if (waited - heldUp > requests * NOTABLE_SHARE) {
            return ("The generator %s, but %.1f%% of the requests waited for a connection, since all were awaiting"
                            + " replies. The latencies include that wait; raise --connections to put it on the server.")
                    .formatted(use, 100.0 * waited / requests);
        }
        return "The generator kept up, and " + use + ".";
    }
}
