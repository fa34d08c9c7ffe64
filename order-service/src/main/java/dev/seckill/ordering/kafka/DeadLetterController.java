package dev.seckill.ordering.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.web.CalledBy;
import dev.seckill.kafka.KafkaPublisher;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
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
class DeadLetterController {
    private static final Duration REPLAY_TIME_MAX = Duration.ofSeconds(15);

    private final KafkaPublisher publisher;
    private final ConsumerFactory<String, byte[]> consumers;
    private final OrderDatabases databases;
    private final AuditMapper auditMapper;
    private final Clock clock;

    DeadLetterController(
            KafkaPublisher publisher,
            ConsumerFactory<String, byte[]> consumers,
            OrderDatabases databases,
            AuditMapper auditMapper,
            Clock clock) {
        this.publisher = publisher;
        this.consumers = consumers;
        this.databases = databases;
        this.auditMapper = auditMapper;
        this.clock = clock;
    }

    /** Replays the dead letters that existed when the call began. One that is still unusable is dead-lettered again. */
    @PostMapping("/api/v1/admin/dead-letters/replay")
    @CalledBy(Caller.Kind.OPERATOR)
    Map<String, Integer> replay(Caller operator) {
        Lane lane = operator.lane();
        // The audit entry is written first, so that an interrupted replay is logged too.
        databases.write(Workload.OPERATORS, new DatabaseId(lane, 0), () -> {
            auditMapper.insert(AuditLog.of(operator, "dead-letters.replay", "", Map.of(), clock.instant()));
            return operator;
        });
        var partition = new TopicPartition(Topics.deadLetters(lane), 0);
        Instant deadline = clock.instant().plus(REPLAY_TIME_MAX);
        int replayed = 0;
        try (Consumer<String, byte[]> consumer = consumers.createConsumer(Topics.readersOf(partition.topic()), null)) {
            consumer.assign(List.of(partition));
            long end = requireNonNull(consumer.endOffsets(List.of(partition)).get(partition));
            while (consumer.position(partition) < end && clock.instant().isBefore(deadline)) {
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
            throw new StoreUnavailableException("Kafka", e);
        }
        return Map.of("replayed", replayed);
    }

    private static Optional<ProducerRecord<String, byte[]>> toSource(ConsumerRecord<String, byte[]> letter) {
        return Optional.ofNullable(letter.headers().lastHeader(Topics.SOURCE_HEADER))
                .map(Header::value)
                .map(topic -> new ProducerRecord<>(new String(topic, UTF_8), letter.key(), letter.value()));
    }
}
