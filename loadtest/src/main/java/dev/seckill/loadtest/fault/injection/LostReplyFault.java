package dev.seckill.loadtest.fault.injection;

import java.util.List;

/** A fault in which Redis runs a script, but its reply never reaches the service. */
public final class LostReplyFault {
    private LostReplyFault() {}

    /** A reply that says GRANTED or RELEASED is proof that its script has run and changed the stock. */
    public static InjectedFault dropGrantsAndReleases(FaultContext context) {
        List<String> replies = List.of("GRANTED", "RELEASED", "GRANTED", "RELEASED", "GRANTED");
        for (String reply : replies) {
            context.awaitAccepted(5);
            context.proxy().dropNext(reply);
            FaultContext.waitUntil("Redis replied " + reply + " through the proxy", context.proxy()::hasDropped);
        }
        return InjectedFault.overNow(
                "the proxy read these replies from Redis and hung up: %s", String.join(", ", replies));
    }
}
