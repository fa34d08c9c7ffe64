package dev.seckill.selling.redis;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReplicaQuorumTest {

    private final ReplicaQuorum quorum = new ReplicaQuorum(1, 2);

    @Test
    void aPrimaryThatHasJustLostOneOfTwoReplicasConfirmsNothingUntilAFailoverWouldBeOver() {
        assertThat(round("old", 2, 0)).isTrue();
        assertThat(quorum.toWaitFor()).isEqualTo(2);

        assertThat(IntStream.rangeClosed(1, 6).mapToObj(second -> round("old", 1, second)))
                .containsExactly(false, false, false, false, true, true);
        assertThat(quorum.toWaitFor()).isEqualTo(1);
    }

    @Test
    void theTimeForWhichAPrimaryWasCutOffOrUnseenDoesNotCount() {
        round("old", 2, 0);
        IntStream.rangeClosed(1, 9).forEach(second -> round("old", 0, second));

        assertThat(round("old", 1, 10)).isFalse();
        assertThat(round("old", 1, 20)).isFalse();
    }

    @Test
    void aNewPrimaryConfirmsAtOnceAndTheOldOneStillDoesNot() {
        round("old", 2, 0);

        assertThat(round("new", 1, 1)).isTrue();
        assertThat(round("old", 1, 2)).isFalse();
        assertThat(round("new", 0, 3)).isFalse();
    }

    @Test
    void aPrimaryThatIsSeenForTheFirstTimeOrHasRestartedIsNotTrustedWithOneReplica() {
        assertThat(round("old", 1, 0)).isFalse();
        assertThat(round("old", 2, 1)).isTrue();

        assertThat(round("restarted", 1, 5)).isFalse();
    }

    @Test
    void aReplicaThatIsOnlySlowStopsSalesOnceAndCountsAgainWhenItKeepsUp() {
        round("old", 2, 0);

        assertThat(IntStream.rangeClosed(1, 30).filter(second -> !round("old", 2, 1, second)))
                .containsExactly(1, 2, 3, 4);
        assertThat(quorum.toWaitFor()).as("in a trial").isEqualTo(2);

        assertThat(round("old", 2, 31)).isTrue();
        assertThat(round("old", 1, 32)).isFalse();
    }

    private boolean round(String id, int replicas, int second) {
        return round(id, replicas, replicas, second);
    }

    private boolean round(String id, int replicas, int confirmations, int second) {
        String info = "role:master\r\n" + "slave0:ip=127.0.0.1,port=1,state=online,offset=9,lag=0\r\n".repeat(replicas)
                + "slave2:ip=127.0.0.1,port=2,state=online,offset=1,lag=12\r\nmaster_replid:" + id
                + "\r\nmaster_replid2:" + (id.equals("new") ? "old" : "0000");
        return quorum.isReached(confirmations, info, true, Instant.ofEpochSecond(second));
    }
}
