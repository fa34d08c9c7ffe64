package dev.seckill.ordering.shard;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import java.time.Duration;

/** A kind of work that has a pool of its own in each order database and lane, so that no kind can starve another. */
public enum Workload {
    /** Buyers' reads that come in batches. */
    READS(4, 8),
    /** Buyers' other calls: the list of all their orders, cancellations and refunds. */
    BUYERS(3, 8),
    /**
     * Payment notices. One whose order stays locked releases its connection after a short wait, and the provider
     * resends it.
     */
    PAYMENTS(4, 2),
    /** Closing payments and making refunds at the providers. No connection is held during a call to one. */
    PROVIDERS(2, 8),
    INTAKE(2, 8),
    OPERATORS(3, 8),
    /** The seckill service's calls that keep Redis consistent with the ledger. */
    RECONCILER(4, 8),
    /** Expiry, the event outbox, closing, health and metrics. */
    BACKGROUND(4, 8),
    /** Storing and retrying the events that the shop's URL has refused. */
    DELIVERIES(2, 8),
    /** The write that notices a primary which has been replaced. */
    HEARTBEAT(1, 2);

    private final int connections;
    private final int lockWaitSeconds;

    Workload(int connections, int lockWaitSeconds) {
        this.connections = connections;
        this.lockWaitSeconds = lockWaitSeconds;
    }

    public static Workload of(Caller caller) {
        return caller.kind() == Caller.Kind.BUYER ? BUYERS : OPERATORS;
    }

    int connectionsIn(Lane lane) {
        return lane == Lane.REAL ? connections : Math.ceilDiv(connections, 2);
    }

    int lockWaitSeconds() {
        return lockWaitSeconds;
    }

    /**
     * A server whose machine has died closes no connection, so selling and paying resume only after this time. It is longer
     * than any wait for a lock, and longer still for the work that reads whole sales. The heartbeat gives up before the other
     * servers can have chosen a new primary.
     */
    Duration replyTimeout() {
        return Duration.ofSeconds(
                switch (this) {
                    case OPERATORS, RECONCILER -> 20;
                    case HEARTBEAT -> 3;
                    default -> 9;
                });
    }
}
