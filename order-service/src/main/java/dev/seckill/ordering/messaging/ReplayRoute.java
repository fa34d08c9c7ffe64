package dev.seckill.ordering.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.audit.AuditRows;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Shards;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.springframework.kafka.core.ConsumerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Sends the dead letters back to their topics when an operator asks. */
@RestController
class ReplayRoute {
    private static final Duration REPLAY_TIME_MAX = Duration.ofSeconds(15);

    private final Publisher publisher;
    private final ConsumerFactory<String, byte[]> consumers;
    private final Shards shards;

    ReplayRoute(Publisher publisher, ConsumerFactory<String, byte[]> consumers, Shards shards) {
        this.publisher = publisher;
        this.consumers = consumers;
        this.shards = shards;
    }

    /** Sends back the letters that were there when the call came. One that still cannot be used returns here. */
    @PostMapping("/api/v1/admin/dead-letters/replay")
    @CalledBy(Caller.Kind.OPERATOR)
    Map<String, Integer> replay(Caller operator) {
        Lane lane = operator.lane();
        // First, so that a replay that is cut short is in the log too.
        shards.write(new DatabaseId(lane, 0), tx -> {
            tx.rows(AuditRows.class).add(AuditEntry.of(operator, "dead-letters.replay", "", Map.of()));
            return operator;
        });
        var partition = new TopicPartition(Topics.deadLetters(lane), 0);
        Instant deadline = Instant.now().plus(REPLAY_TIME_MAX);
        int replayed = 0;
        try (Consumer<String, byte[]> consumer = consumers.createConsumer(Topics.readersOf(partition.topic()), null)) {
            consumer.assign(List.of(partition));
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            while (consumer.position(partition) < end && Instant.now().isBefore(deadline)) {
                List<ConsumerRecord<String, byte[]>> letters =
                        consumer.poll(Duration.ofSeconds(1)).records(partition).stream()
                                .filter(letter -> letter.offset() < end)
                                .toList();
                publisher.send(letters.stream()
                        .flatMap(letter -> toSource(letter).stream())
                        .toList());
                consumer.commitSync(
                        Map.of(partition, new OffsetAndMetadata(Math.min(end, consumer.position(partition)))));
                replayed += letters.size();
            }
        } catch (KafkaException e) {
            throw new StoreUnavailable("Kafka", e);
        }
        return Map.of("replayed", replayed);
    }

    private static Optional<ProducerRecord<String, byte[]>> toSource(ConsumerRecord<String, byte[]> letter) {
        return Optional.ofNullable(letter.headers().lastHeader(Topics.SOURCE_HEADER))
                .map(Header::value)
                .map(topic -> new ProducerRecord<>(new String(topic, UTF_8), letter.key(), letter.value()));
    }
}
