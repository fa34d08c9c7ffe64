package dev.seckill.ordering.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The events of one sale that the outbox passed to Kafka together, as the ledger keeps them.
 *
 * @param bodies one JSON document on each line
 */
public record EventBatch(String saleId, long number, String bodies) {
    /** Identifies a batch within its order database. */
    public record Id(String saleId, long number) {}

    static EventBatch of(String saleId, long number, List<String> events) {
        return new EventBatch(saleId, number, String.join("\n", events));
    }

    public Id id() {
        return new Id(saleId, number);
    }

    public List<String> events() {
        return Splitter.on('\n').splitToList(bodies);
    }

    public List<ProducerRecord<String, byte[]>> toMessages(Lane lane) {
        return events().stream()
                .map(event -> new ProducerRecord<>(Topics.orderEvents(lane), saleId, event.getBytes(UTF_8)))
                .toList();
    }
}
