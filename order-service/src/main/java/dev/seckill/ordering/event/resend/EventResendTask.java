package dev.seckill.ordering.event.resend;

import dev.seckill.kafka.KafkaPublisher;
import dev.seckill.ordering.event.EventBatch;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter.MeterProvider;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.stereotype.Component;

/** Publishes the events that an operator has asked for again, oldest first. Any instance can continue another's work. */
@Component
class EventResendTask implements PerDatabaseTask {
    private static final int BATCHES_PER_TRANSACTION = 10;

    private final OrderDatabases databases;
    private final EventResendMapper resendMapper;
    private final KafkaPublisher publisher;
    private final MeterProvider<Counter> resent;

    EventResendTask(
            OrderDatabases databases, EventResendMapper resendMapper, KafkaPublisher publisher, MeterRegistry metrics) {
        this.databases = databases;
        this.resendMapper = resendMapper;
        this.publisher = publisher;
        this.resent = Counter.builder("seckill.events.resent")
                .description("Events that were published again because an operator asked.")
                .withRegistry(metrics);
    }

    @Override
    public Duration delay() {
        return Duration.ofSeconds(2);
    }

    @Override
    public void run(DatabaseId database) {
        for (String saleId : databases.read(Workload.BACKGROUND, database, resendMapper::sales)) {
            int published;
            do {
                published = databases.write(Workload.BACKGROUND, database, () -> publishNext(database, saleId));
                resent.withTags("lane", database.lane().label()).increment(published);
            } while (published > 0);
        }
    }

    private int publishNext(DatabaseId database, String saleId) {
        Optional<EventResendMapper.Resend> resend = resendMapper.lock(saleId);
        if (resend.isEmpty()) {
            return 0;
        }
        List<EventBatch> batches = resendMapper.next(resend.get(), BATCHES_PER_TRANSACTION);
        if (batches.isEmpty()) {
            resendMapper.finish(saleId);
            return 0;
        }
        List<ProducerRecord<String, byte[]>> messages = batches.stream()
                .flatMap(batch -> batch.toMessages(database.lane()).stream())
                .toList();
        publisher.send(messages);
        resendMapper.advance(saleId, batches.getLast().number());
        return messages.size();
    }
}
