package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.redis.LaneKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("integration")
class FeedAndOutboxTest {
    private static final LaneKeys KEYS = new LaneKeys(Lane.REAL);
    private static final List<String> OUTBOX = List.of("outbox", "lease");
    private static final long LONG_LEASE = Duration.ofHours(1).toMillis();

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    @Test
    void theFeedKeepsTheHigherVersionOfAnEntry() {
        assertThat(publish("sale:a", 10, "paused")).isEqualTo(1);
        assertThat(publish("sale:a", 9, "open")).isZero();

        assertThat(read(0, 10)).endsWith("sale:a", "paused");
    }

    @Test
    void aReaderGetsEveryChangeOnceEvenOfTheSameMillisecond() {
        List.of("a", "b", "c").forEach(name -> publish(name, 1, name.toUpperCase(Locale.ROOT)));

        List<Object> first = read(0, 2);
        List<Object> second = read(first.getFirst(), 2);

        assertThat(first).endsWith("MORE", "a", "A", "b", "B");
        assertThat(second).endsWith("PARTIAL", "c", "C");
        assertThat(read(second.getFirst(), 2)).containsExactly(second.getFirst(), "PARTIAL");
    }

    @Test
    void aReaderThatIsAheadOfTheFeedStartsAgain() {
        publish("a", 1, "A");

        assertThat(read(Instant.now().plus(Duration.ofDays(1)).toEpochMilli(), 10))
                .endsWith("a", "A");
    }

    @Test
    void aLateChangeOfTheBlacklistCannotUndoALaterOne() {
        List<String> blacklist = List.of(KEYS.blacklist());
        REDIS.number("blacklist_apply", blacklist, "", 1, "BUYER:ann", Ban.FOR_EVER);
        REDIS.number("blacklist_apply", blacklist, 1, 2, "BUYER:ann", "");

        assertThat(REDIS.number("blacklist_apply", blacklist, "", 1, "BUYER:ann", Ban.FOR_EVER))
                .isZero();
        assertThat(REDIS.commands().hgetall(KEYS.blacklist())).isEqualTo(Map.of("revision", "2"));
    }

    @Test
    void claimsLentToOneRelayAreNotLentToAnother() {
        queue("first");

        assertThat(take("one", LONG_LEASE)).hasSize(1).doesNotContain("BUSY");
        assertThat(take("other", LONG_LEASE)).containsExactly("BUSY");
    }

    @Test
    void aDeadRelaysClaimsPassToAnotherWhenItsLeaseLapses() {
        queue("first");
        List<Object> lent = take("dead", 1);

        await().until(() -> take("other", LONG_LEASE).equals(lent));
    }

    @Test
    void aRelayThatWakesLateDeletesOnlyWhatItSentAndLeavesTheLease() {
        String sent = queue("first");
        queue("second");
        take("other", LONG_LEASE);

        assertThat(REDIS.number("outbox_done", OUTBOX, "late", sent)).isEqualTo(1);
        assertThat(REDIS.commands().xlen("outbox")).isEqualTo(1);
        assertThat(take("late", LONG_LEASE)).containsExactly("BUSY");
    }

    @Test
    void onlyANodeThatHasTheLeasedEntryConfirmsIt() {
        String entry = queue("first");
        assertThat(REDIS.number("touch_outbox", OUTBOX, entry, "first", LONG_LEASE))
                .as("with no lease")
                .isZero();
        take("relay", LONG_LEASE);

        assertThat(REDIS.number("touch_outbox", OUTBOX, entry, "first", LONG_LEASE))
                .isEqualTo(1);
        assertThat(REDIS.number("touch_outbox", OUTBOX, entry, "another", LONG_LEASE))
                .isZero();
        assertThat(REDIS.number("touch_outbox", OUTBOX, "1-1", "first", LONG_LEASE))
                .isZero();
    }

    private static long publish(String name, long rank, String json) {
        return REDIS.number("feed_publish", KEYS.feed(), name, rank, json);
    }

    private static List<Object> read(Object since, int most) {
        return REDIS.list("feed_read", KEYS.feed(), since, most);
    }

    private static String queue(String orderId) {
        return REDIS.commands().xadd("outbox", Map.of("order", orderId));
    }

    private static List<Object> take(String relay, long leaseMillis) {
        return REDIS.list("outbox_take", OUTBOX, relay, leaseMillis, 10);
    }
}
