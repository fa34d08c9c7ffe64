package dev.seckill.ordering.intake;

import com.google.common.base.Throwables;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.AcceptedMessage;
import dev.seckill.common.message.Topics;
import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.ordering.kafka.DeadLetterPublisher;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.trace.OrderTraces;
import io.opentelemetry.api.trace.SpanKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.Scope;
import org.springframework.kafka.annotation.KafkaListener;
import org.springframework.kafka.support.Acknowledgment;
import org.springframework.stereotype.Component;

/**
 * Consumes one order database's claims. An outage is retried indefinitely, and only an unusable message is
 * dead-lettered.
 */
@Component
@Scope(BeanDefinition.SCOPE_PROTOTYPE)
public class ClaimListener {
    private static final Duration RETRY_AFTER = Duration.ofMillis(500);

    private final DatabaseId database;
    private final IntakeService intake;
    private final DeadLetterPublisher deadLetters;
    private final OrderTraces traces;
    private final FailureLogger failures;

    private record Delivery(ConsumerRecord<String, byte[]> message, AcceptedMessage claim) {}

    ClaimListener(DatabaseId database, IntakeService intake, DeadLetterPublisher deadLetters, OrderTraces traces) {
        this.database = database;
        this.intake = intake;
        this.deadLetters = deadLetters;
        this.traces = traces;
        this.failures = new FailureLogger("intake-" + database);
    }

    public String topic() {
        return Topics.claims(database.lane(), database.number());
    }

    public String group() {
        return Topics.readersOf(topic());
    }

    @KafkaListener(id = "#{__listener.group()}", topics = "#{__listener.topic()}")
    void onClaims(List<ConsumerRecord<String, byte[]>> messages, Acknowledgment offsets) {
        // The offset is committed last, so a crash replays claims instead of losing them.
        if (failures.attempt(() -> write(messages))) {
            offsets.acknowledge();
        } else {
            offsets.nack(0, RETRY_AFTER);
        }
    }

    private void write(List<ConsumerRecord<String, byte[]>> messages) {
        List<Delivery> deliveries = new ArrayList<>();
        var unusable = new LinkedHashMap<ConsumerRecord<String, byte[]>, String>();
        for (ConsumerRecord<String, byte[]> message : messages) {
            if (Topics.MARKER_KEY.equals(message.key())) {
                continue;
            }
            try {
                deliveries.add(new Delivery(message, Json.read(message.value(), AcceptedMessage.class)));
            } catch (RuntimeException e) {
                unusable.put(message, String.valueOf(Throwables.getRootCause(e).getMessage()));
            }
        }
        Set<String> unknownSales;
        try (OrderTraces.Batch traced = traces.batch("write the order", SpanKind.CONSUMER)) {
            deliveries.forEach(delivery ->
                    traced.add(OrderTraces.traceparentIn(delivery.message().headers()), delivery.claim()::orderId));
            unknownSales = intake.write(
                    database, deliveries.stream().map(Delivery::claim).toList());
            traced.end();
        }
        deliveries.stream()
                .filter(delivery -> unknownSales.contains(delivery.claim().saleId()))
                .forEach(delivery -> unusable.put(delivery.message(), "The ledger has no such sale"));
        // Dead letters are sent after the writes, or each retry during an outage would send the same ones again.
        unusable.forEach((message, cause) -> deadLetters.add(database.lane(), message, cause));
    }
}
