package dev.seckill.loadtest.chaos.fault;

import java.time.Instant;
import java.util.List;

/** Redis runs a script, and its reply never arrives. */
public final class LostReplies {
    private LostReplies() {}

    /** A reply that says GRANTED or RELEASED is proof that its script has run and changed the stock. */
    public static Strike dropGrantsAndReleases(Scene scene) {
        List<String> replies = List.of("GRANTED", "RELEASED", "GRANTED", "RELEASED", "GRANTED");
        for (String reply : replies) {
            scene.awaitAccepted(5);
            scene.proxy().dropNext(reply);
            Scene.waitUntil("Redis replied " + reply + " through the proxy", scene.proxy()::hasDropped);
        }
        return Strike.overAt(
                Instant.now(), "the proxy read these replies from Redis and hung up: %s", String.join(", ", replies));
    }
}
