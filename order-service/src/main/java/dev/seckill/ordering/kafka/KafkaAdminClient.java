package dev.seckill.ordering.kafka;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartitionInfo;
import org.jspecify.annotations.Nullable;
import org.springframework.kafka.core.KafkaAdmin;
import org.springframework.stereotype.Component;

/** Makes administrative calls to Kafka over one client, where {@link KafkaAdmin} would open a new one for each call. */
@Component
class KafkaAdminClient implements AutoCloseable {
    private final KafkaAdmin settings;
    private final KafkaLeaderReporter leaders;
    private @Nullable Admin admin;

    KafkaAdminClient(KafkaAdmin settings, KafkaLeaderReporter leaders) {
        this.settings = settings;
        this.leaders = leaders;
    }

    @CanIgnoreReturnValue
    <T> T call(Function<Admin, Future<T>> request) {
        return StoreUnavailableException.await("Kafka", request.apply(admin()), KafkaPublisher.WAIT_MAX);
    }

    List<TopicPartitionInfo> partitionsOf(String topic) {
        List<TopicPartitionInfo> partitions = call(admin -> requireNonNull(
                        admin.describeTopics(List.of(topic)).topicNameValues().get(topic)))
                .partitions();
        leaders.reportAdmin(partitions, this::close);
        return partitions;
    }

    /** A later call opens a new client. */
    @Override
    public synchronized void close() {
        if (admin != null) {
            admin.close(Duration.ZERO);
            admin = null;
        }
    }

    /** Creates the client on first use, because the broker's name may not resolve when this service starts. */
    private synchronized Admin admin() {
        try {
            admin = admin == null ? Admin.create(settings.getConfigurationProperties()) : admin;
            return admin;
        } catch (KafkaException e) {
            throw new StoreUnavailableException("Kafka", e);
        }
    }
}
