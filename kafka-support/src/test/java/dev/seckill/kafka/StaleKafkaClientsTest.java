package dev.seckill.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;

class StaleKafkaClientsTest {
    private static final Set<Integer> ALL = Set.of(1, 2, 3);
    private static final Set<Integer> WITHOUT_2 = Set.of(1, 3);

    private Set<Integer> live = ALL;
    private int questions;
    private int replacements;

    private final StaleKafkaClients clients = new StaleKafkaClients(() -> {
        questions++;
        return live;
    });

    @Test
    void aClientIsReplacedOnceItHasTwiceNamedADroppedBroker() {
        check(Set.of(1, 2), WITHOUT_2);
        assertThat(replacements).isZero();

        check(Set.of(1, 2), WITHOUT_2);
        assertThat(replacements).isOne();

        check(Set.of(1, 2), WITHOUT_2);
        assertThat(replacements).as("The new client gets two chances too").isOne();
    }

    @Test
    void anAnswerFromTheBrokerThatIsCutOffDoesNotClearTheClient() {
        check(Set.of(2), WITHOUT_2);
        check(Set.of(2), ALL);
        assertThat(replacements).isZero();

        check(Set.of(2), WITHOUT_2);
        assertThat(replacements).isOne();
    }

    @Test
    void aClientThatFindsTheNewLeaderByItselfIsKept() {
        check(Set.of(2), WITHOUT_2);
        check(Set.of(3), WITHOUT_2);
        check(Set.of(2), ALL);
        check(Set.of(2), WITHOUT_2);

        assertThat(replacements).isZero();
    }

    @Test
    void aReportCountsOnce() {
        check(Set.of(2), WITHOUT_2);
        clients.replaceStale();

        assertThat(replacements).isZero();
    }

    @Test
    void kafkaIsAskedOnceForAllClientsAndNotAtAllIfNoneNamesALeader() {
        check(Set.of(), ALL);
        assertThat(questions).isZero();

        clients.report("another", () -> Set.of(1), () -> replacements++);
        check(Set.of(2), ALL);
        assertThat(questions).isOne();
    }

    private void check(Set<Integer> leaders, Set<Integer> answer) {
        live = answer;
        clients.report("a client", () -> leaders, () -> replacements++);
        clients.replaceStale();
    }
}
