package dev.seckill.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.seckill.common.id.Lane;
import dev.seckill.common.message.Topics;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Wraps a message that cannot be processed for its lane's dead-letter topic. */
public final class DeadLetters {

    private DeadLetters() {}

    public static ProducerRecord<String, byte[]> of(
            Lane lane, String sourceTopic, @Nullable String key, byte @Nullable [] message, Exception cause) {
        return of(
                lane,
                sourceTopic,
                key,
                message,
                String.valueOf(Throwables.getRootCause(cause).getMessage()));
    }

    public static ProducerRecord<String, byte[]> of(
            Lane lane, String sourceTopic, @Nullable String key, byte @Nullable [] message, String cause) {
        var letter = new ProducerRecord<>(Topics.deadLetters(lane), key, message);
        letter.headers()
                .add(Topics.SOURCE_HEADER, sourceTopic.getBytes(UTF_8))
                .add(Topics.CAUSE_HEADER, cause.getBytes(UTF_8));
        return letter;
    }
}
