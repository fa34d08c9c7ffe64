package dev.seckill.system.mending;

import static dev.seckill.system.support.Checks.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

class DeadLettersTest extends AbstractSingleInstanceTest {
    private static final String TOPICS = "seckill.real.";
    private static final int PARTITIONS = 4;

    @Test
    void unreadableMessagesAreSetAsideHoldNothingUpAndSurviveAReplay() throws Exception {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        long before = deadLetters();

        for (String topic : List.of("claims-0", "claims-1", "order-events")) {
            send(new ProducerRecord<>(TOPICS + topic, sale.id(), "not JSON"));
        }

        buyer.cancel(sale.order(buyer)).expect(200);
        sale.awaitBooks(1, 0, 0);
        eventually().until(() -> deadLetters() == before + 3);
        assertThat(operator.replayDeadLetters().expect(200).number("replayed")).isEqualTo(before + 3);
        eventually().until(() -> deadLetters() == before + 3);
    }

    @Test
    void aMarkerOfTheQueuesEndIsSkipped() throws Exception {
        Sale sale = saleOf(3);
        String earlier = sale.order(newBuyer());
        long before = deadLetters();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            send(new ProducerRecord<>(TOPICS + "claims-" + Sale.databaseOf(earlier), partition, "seckill-marker", ""));
        }

        // Dead letters are sent after the orders of their batch are written, so the second order shows that the batch
        // is done.
        sale.awaitStatus(sale.order(newBuyer()), "PENDING_PAYMENT");
        sale.awaitStatus(sale.order(newBuyer()), "PENDING_PAYMENT");

        assertThat(deadLetters()).isEqualTo(before);
    }

    @Test
    void aReplayTurnsAClaimThatWasSetAsideIntoItsOrder() throws Exception {
        Sale sale = saleOf(3);
        String earlier = sale.order(newBuyer());
        String orderId = Sale.unusedIdLike(earlier);
        var letter = new ProducerRecord<>(TOPICS + "dead-letters", sale.id(), """
                {"version": 1, "orderId": "%s", "saleId": "%s", "buyerId": "owed", "quantity": 1, "price": 1, "epoch": 1}
                """.formatted(orderId, sale.id()));
        letter.headers().add("seckill-source-topic", (TOPICS + "claims-" + Sale.databaseOf(earlier)).getBytes(UTF_8));
        send(letter);

        operator.replayDeadLetters().expect(200);

        sale.awaitStatus(orderId, "PENDING_PAYMENT");
        sale.awaitBooks(1, 2, 0);
    }

    @Test
    void aReplayedLetterDoesNotComeBackWhenKafkaForgetsTheGroupsOffset() throws Exception {
        var letters = new TopicPartition(TOPICS + "dead-letters", 0);
        send(new ProducerRecord<>(letters.topic(), "a letter with no source"));
        try (Admin kafka = Admin.create(Map.of("bootstrap.servers", stack.kafkaBootstrap()))) {
            long replayedUpTo = offset(kafka, letters, OffsetSpec.latest());

            operator.replayDeadLetters().expect(200);

            // A group with no offset starts at the earliest message that Kafka still has.
            eventually().until(() -> offset(kafka, letters, OffsetSpec.earliest()) == replayedUpTo);
        }
    }

    private static long offset(Admin kafka, TopicPartition partition, OffsetSpec which) throws Exception {
        return kafka.listOffsets(Map.of(partition, which))
                .partitionResult(partition)
                .get()
                .offset();
    }

    private long deadLetters() {
        return operator.health()
                .expect(200)
                .json()
                .requiredAt("/backlog/deadLetters")
                .asLong();
    }

    private void send(ProducerRecord<String, String> message) throws InterruptedException, ExecutionException {
        Map<String, Object> settings = Map.of("bootstrap.servers", stack.kafkaBootstrap());
        try (var producer = new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer())) {
            producer.send(message).get();
        }
    }
}
