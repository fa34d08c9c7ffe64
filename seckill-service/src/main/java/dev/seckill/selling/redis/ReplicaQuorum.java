package dev.seckill.selling.redis;

import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides how many replicas must confirm a write on one primary, which may be more than the operator has asked for.
 *
 * <p>When one replica is promoted, the others follow the old primary for a moment longer. They confirm its writes, and then discard
 * them. So every replica that is known must confirm, until one has been missing for longer than a failover takes.
 */
final class ReplicaQuorum {

    private static final Duration FAILOVER_MAX = Duration.ofSeconds(4);

    /** A failover may have begun unseen during a longer gap between two rounds. */
    private static final Duration GAP_MAX = Duration.ofSeconds(2);

    private static final Duration BETWEEN_TRIALS = Duration.ofSeconds(5);
    private static final Pattern CURRENT_REPLICA = Pattern.compile("(?m)state=online,.*lag=[01]\\b");

    private final int wanted;
    private final int presumed;

    /** A server gets a new id when it is promoted or restarted. Earlier ones are kept, because a connection may return to an old primary. */
    private final Cache<String, Primary> byReplicationId =
            CacheBuilder.newBuilder().maximumSize(16).build();

    private volatile int toWaitFor;

    /** The second number is that of the replicas which a primary is taken to have until it has been watched for a while. */
    ReplicaQuorum(int wanted, int presumed) {
        this.wanted = wanted;
        this.presumed = presumed;
        this.toWaitFor = presumed;
    }

    int toWaitFor() {
        return toWaitFor;
    }

    /** Returns whether a round's writes are safe, given the answers to its {@code WAIT} and to {@code INFO replication} after it. */
    synchronized boolean isReached(long confirmations, String info, boolean hadWrites, Instant now) {
        Primary primary = primaryIn(info);
        int current = (int) CURRENT_REPLICA.matcher(info).results().count();
        int present = (int) Math.min(confirmations, current);
        primary.dropMissing(present, current, hadWrites, now);
        boolean isReached = confirmations >= primary.required;
        toWaitFor = primary.addReturned(present, current, hadWrites, now);
        return isReached;
    }

    /** Only the successor of a known primary is trusted at once. One that has restarted may be in the middle of being replaced. */
    private Primary primaryIn(String info) {
        boolean isSuccessor = byReplicationId.getIfPresent(field("master_replid2", info)) != null;
        return byReplicationId
                .asMap()
                .computeIfAbsent(
                        field("master_replid", info),
                        id -> new Primary(isSuccessor ? wanted : Math.max(presumed, toWaitFor)));
    }

    private static String field(String name, String info) {
        return info.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1))
                .findFirst()
                .orElse(name);
    }

    /** What is known of one primary's replicas. */
    private final class Primary {

        private int required;
        private Instant seenAt = Instant.EPOCH;

        /** The start of the unbroken run of rounds in which as many confirmed as the operator asks for, but not all. */
        private @Nullable Instant shortSince;

        /** Is set while a replica is connected but too slow. It then counts again only once it has confirmed a write in time. */
        private @Nullable Instant nextTrial;

        Primary(int required) {
            this.required = required;
        }

        void dropMissing(int present, int current, boolean hadWrites, Instant now) {
            if (present < wanted || !now.isBefore(seenAt.plus(GAP_MAX)) || (present >= required && hadWrites)) {
                shortSince = null;
            }
            seenAt = now;
            if (present >= wanted && present < required) {
                shortSince = requireNonNullElse(shortSince, now);
                if (!now.isBefore(shortSince.plus(FAILOVER_MAX))) {
                    required = present;
                    shortSince = null;
                    nextTrial = current > present ? now.plus(BETWEEN_TRIALS) : null;
                }
            }
        }

        /** Returns how many replicas the next round waits for. */
        int addReturned(int present, int current, boolean hadWrites, Instant now) {
            if (nextTrial == null || (hadWrites && present > required)) {
                required = Math.max(required, current);
                nextTrial = null;
            } else if (hadWrites && !now.isBefore(nextTrial)) {
                nextTrial = now.plus(BETWEEN_TRIALS);
                return Math.max(required, current);
            }
            return required;
        }
    }
}
