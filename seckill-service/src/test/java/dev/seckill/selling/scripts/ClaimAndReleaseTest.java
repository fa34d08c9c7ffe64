package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.common.json.Json;
import dev.seckill.common.message.AcceptedMessage;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.redis.Hold;
import dev.seckill.selling.scripts.Terms.State;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("integration")
class ClaimAndReleaseTest {
    private static final Claim FIRST = Claim.of("ann", "first", 2);
    private static final Claim SECOND = Claim.of("ann", "second", 1);

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    private RedisBucket bucket;

    @BeforeEach
    void openWithTwoUnits() {
        bucket = RedisBucket.open(REDIS, 0, 2);
    }

    @Test
    void aClaimIsQueuedWithItsTextAndLongNumbersExact() {
        String orderId = "000000000000s0000001aaaaaaaaaaaa";

        assertThat(bucket.claim(Claim.of("9007199254740993", orderId, 2))).isEqualTo("GRANTED");

        assertThat(bucket.available()).isZero();
        assertThat(bucket.outbox())
                .extracting(entry -> Json.read(entry.get("message"), AcceptedMessage.class))
                .containsExactly(new ClaimAccepted(
                        ClaimAccepted.VERSION,
                        orderId,
                        "s0000001",
                        "9007199254740993",
                        2,
                        Terms.PRICE,
                        RedisBucket.REFERENCE,
                        1,
                        null,
                        null,
                        null));
        assertThat(Hold.Details.parse(REDIS.commands().hget(bucket.keys().holds(), "9007199254740993")))
                .contains(new Hold.Details(Terms.PRICE, RedisBucket.REFERENCE));
    }

    @Test
    void claimsInOneCallEachSeeWhatTheOnesBeforeTook() {
        assertThat(bucket.claimTogether(
                        9,
                        Claim.of("ann", "a", 1),
                        Claim.of("ann", "b", 1),
                        Claim.of("bob", "c", 2),
                        Claim.of("cat", "d", 1),
                        Claim.of("dan", "e", 1)))
                .containsExactly("GRANTED", "HELD a", "SHORT 1", "GRANTED", "SHORT 0");

        assertThat(bucket.available()).isZero();
        assertThat(bucket.contents().queued()).containsExactly("a", "d");
    }

    @Test
    void claimsInOneCallShareTheRoomInTheBacklog() {
        assertThat(bucket.claimTogether(1, Claim.of("ann", "a", 1), Claim.of("bob", "b", 1)))
                .containsExactly("GRANTED", "BACKLOG_FULL");
    }

    @ParameterizedTest
    @EnumSource(State.class)
    void theHoldIsCheckedBeforeTheStateAndTheStock(State state) {
        bucket.claim(FIRST);
        bucket.terms(Terms.of(2, state));

        assertThat(bucket.claim(FIRST.pastItsDeadline())).isEqualTo("GRANTED");
        assertThat(bucket.claim(SECOND)).isEqualTo("HELD first");
        assertThat(bucket.contents().queued()).containsExactly("first");
    }

    @ParameterizedTest
    @CsvSource({"SCHEDULED, NOT_STARTED", "PAUSED, PAUSED", "ENDED_BY_OPERATOR, ENDED", "ENDED_BY_CLOCK, ENDED"})
    void aClosedSaleGrantsNothing(State state, String refusal) {
        bucket.terms(Terms.of(2, state));

        assertRefusedWithNoChange(FIRST, refusal);
    }

    @Test
    void aLateCopyOfAClaimCannotWin() {
        assertRefusedWithNoChange(FIRST.pastItsDeadline(), "LATE");
    }

    @Test
    void aClaimThatCannotBeMetWholeTakesNothing() {
        assertRefusedWithNoChange(Claim.of("ann", "first", 3), "SHORT 2");
        assertRefusedWithNoChange(Claim.of("ann", "first", 4), "TOO_MANY 3");
        assertRefusedWithNoChange(FIRST.intoAFullBacklog(), "BACKLOG_FULL");
    }

    @Test
    void lostHoldsAreNotTakenForNoHolds() {
        REDIS.commands().del(bucket.keys().holds());

        assertRefusedWithNoChange(FIRST, "NOT_OPEN");
    }

    @Test
    void aClaimThatCannotBeQueuedTakesNoUnits() {
        REDIS.commands().set(bucket.keys().outbox(), "not a stream");

        assertThatThrownBy(() -> bucket.claim(FIRST)).hasMessageContaining("WRONGTYPE");

        REDIS.commands().del(bucket.keys().outbox());
        assertThat(bucket.available()).isEqualTo(2);
        assertThat(bucket.contents().holds()).isEmpty();
    }

    @Test
    void aRepeatedReleaseFreesTheUnitsOnce() {
        bucket.claim(FIRST);

        assertThat(bucket.release("ann", "first")).isEqualTo("RELEASED");
        assertThat(bucket.release("ann", "first")).isEqualTo("NOT_HELD");
        assertThat(bucket.available()).isEqualTo(2);
    }

    @Test
    void aReplayedReleaseLeavesTheBuyersNextOrderAlone() {
        bucket.claim(FIRST);
        bucket.release("ann", "first");
        bucket.claim(SECOND);

        assertThat(bucket.release("ann", "first")).isEqualTo("NOT_HELD");
        assertThat(bucket.contents().holds()).containsEntry("ann", new Hold(true, "second", 1));
        assertThat(bucket.available()).isEqualTo(1);
    }

    @Test
    void aReplayedClaimWhoseOrderWasFreedTakesNothing() {
        bucket.claim(FIRST);
        bucket.release("ann", "first");

        assertThat(bucket.claim(FIRST)).isEqualTo("GRANTED");
        assertThat(bucket.available()).isEqualTo(2);
        assertThat(bucket.contents().queued()).containsExactly("first");
    }

    @Test
    void withoutRebuyAFreedBuyerCannotClaimAgain() {
        bucket.terms(new Terms(2, State.OPEN, false));
        bucket.claim(FIRST);
        bucket.release("ann", "first");

        assertRefusedWithNoChange(SECOND, "HELD first");
    }

    @ParameterizedTest
    @EnumSource(names = {"ENDED_BY_OPERATOR", "ENDED_BY_CLOCK"})
    void aReleaseAfterTheEndPutsNothingOnSale(State ended) {
        bucket.claim(FIRST);
        bucket.terms(Terms.of(2, ended));

        assertThat(bucket.release("ann", "first")).isEqualTo("ENDED");
        assertThat(bucket.available()).isZero();
    }

    @Test
    void olderTermsThatArriveLateDoNotLiftAPause() {
        bucket.terms(Terms.of(10, State.PAUSED));
        bucket.terms(Terms.of(9, State.OPEN));

        assertRefusedWithNoChange(FIRST, "PAUSED");
    }

    private void assertRefusedWithNoChange(Claim claim, String refusal) {
        Bucket.Contents before = bucket.contents();
        assertThat(bucket.claim(claim)).isEqualTo(refusal);
        assertThat(bucket.contents()).isEqualTo(before);
    }
}
