package dev.seckill.ordering.intake;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.seckill.common.json.Json;
import dev.seckill.common.loop.Trouble;
import dev.seckill.common.message.Accepted;
import dev.seckill.ordering.messaging.DeadLetters;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.listener.BatchAcknowledgingMessageListener;
import org.springframework.kafka.support.Acknowledgment;

/** Reads one order database's claims. An outage is retried for ever; only a message of no use is set aside. */
final class ClaimListener implements BatchAcknowledgingMessageListener<String, byte[]> {
    private static final Duration RETRY_AFTER = Duration.ofMillis(500);

    private final DatabaseId database;
    private final WriteOrders writeOrders;
    private final DeadLetters deadLetters;
    private final Trouble trouble;

    private record Delivery(ConsumerRecord<String, byte[]> message, Accepted claim) {}

    ClaimListener(DatabaseId database, WriteOrders writeOrders, DeadLetters deadLetters) {
        this.database = database;
        this.writeOrders = writeOrders;
        this.deadLetters = deadLetters;
        this.trouble = new Trouble("intake-" + database);
    }

    @Override
    public void onMessage(List<ConsumerRecord<String, byte[]>> messages, @Nullable Acknowledgment offsets) {
        // The offset is committed last, so a crash replays claims instead of losing them.
        if (trouble.attempt(() -> take(messages))) {
            requireNonNull(offsets).acknowledge();
        } else {
            requireNonNull(offsets).nack(0, RETRY_AFTER);
        }
    }

    private void take(List<ConsumerRecord<String, byte[]>> messages) {
        var bySale = new LinkedHashMap<String, List<Delivery>>();
        var useless = new LinkedHashMap<ConsumerRecord<String, byte[]>, String>();
        for (ConsumerRecord<String, byte[]> message : messages) {
            try {
                Accepted claim = Json.read(message.value(), Accepted.class);
                bySale.computeIfAbsent(claim.saleId(), id -> new ArrayList<>()).add(new Delivery(message, claim));
            } catch (RuntimeException e) {
                useless.put(message, String.valueOf(Throwables.getRootCause(e).getMessage()));
            }
        }
        bySale.forEach((saleId, deliveries) -> {
            if (!writeOrders.write(
                    database, saleId, deliveries.stream().map(Delivery::claim).toList())) {
                deliveries.forEach(delivery -> useless.put(delivery.message(), "The ledger has no such sale"));
            }
        });
        // After the writes, or each retry of an outage would set the same message aside again.
        useless.forEach((message, cause) -> deadLetters.add(database.lane(), message, cause));
    }
}
