package dev.seckill.selling.queue;

import com.google.common.base.Strings;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.message.Topics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A claim as the claim script appended it to an outbox. */
record OutboxEntry(String id, Map<String, String> fields) {
    /** From Redis's {@code [id, [field, value, ...]]}. */
    static OutboxEntry read(Object reply) {
        List<?> entry = (List<?>) reply;
        List<?> pairs = (List<?>) entry.get(1);
        Map<String, String> fields = new HashMap<>();
        for (int i = 0; i < pairs.size(); i += 2) {
            fields.put((String) pairs.get(i), (String) pairs.get(i + 1));
        }
        return new OutboxEntry((String) entry.get(0), fields);
    }

    /** An entry that is no claim becomes a dead letter, or it would hold up all those behind it. */
    ProducerRecord<String, byte[]> toMessage(Lane lane) {
        try {
            var claim = new ClaimAccepted(
                    ClaimAccepted.VERSION,
                    field("order"),
                    field("sale"),
                    field("buyer"),
                    Integer.parseInt(field("quantity")),
                    Long.parseLong(field("price")),
                    Strings.emptyToNull(field("reference")),
                    Long.parseLong(field("epoch")), Strings.emptyToNull(field("key")), Strings.emptyToNull(field("replaces")));
            return new ProducerRecord<>(
                    Topics.claims(lane, new OrderId(claim.orderId()).shard().database()),
                    claim.saleId(),
                    Json.bytes(claim));
        } catch (IllegalArgumentException e) {
            return Producer.deadLetter(lane, Topics.claims(lane, 0), id, Json.bytes(fields), e);
        }
    }

    private String field(String name) {
        return fields.getOrDefault(name, "");
    }
}
