package dev.seckill.kafka;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartitionInfo;
import org.springframework.context.event.EventListener;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.event.ListenerContainerIdleEvent;
import org.springframework.kafka.listener.MessageListenerContainer;

/**
 * Tells {@link StaleKafkaClients} which brokers a service's clients take for leaders. A partition with one replica is left out,
 * because no other broker can take it over.
 */
public class KafkaLeaderReporter {
    private final StaleKafkaClients stale;

    KafkaLeaderReporter(StaleKafkaClients stale) {
        this.stale = stale;
    }

    /** This runs on the consumer's own thread. A container that is stopped is soon started again, with a new consumer. */
    @EventListener
    void onIdle(ListenerContainerIdleEvent event) {
        Consumer<?, ?> consumer = event.getConsumer();
        Set<Integer> leaders =
                leadersOf(consumer.subscription(), topic -> consumer.partitionsFor(topic, Duration.ZERO));
        MessageListenerContainer container = event.getContainer(MessageListenerContainer.class);
        stale.report("the consumer " + event.getListenerId(), () -> leaders, () -> container.stop(() -> {}));
    }

    public void reportProducer(String name, KafkaTemplate<?, ?> kafka, Collection<String> topics) {
        stale.report(name, () -> leadersOf(topics, kafka::partitionsFor), kafka.getProducerFactory()::reset);
    }

    void reportAdmin(List<TopicPartitionInfo> partitions, Runnable replace) {
        Set<Integer> leaders = partitions.stream()
                .filter(partition -> partition.replicas().size() > 1 && partition.leader() != null)
                .map(partition -> partition.leader().id())
                .collect(toSet());
        stale.report("the admin client", () -> leaders, replace);
    }

    private static Set<Integer> leadersOf(Collection<String> topics, Function<String, List<PartitionInfo>> known) {
        try {
            return topics.stream()
                    .flatMap(topic -> known.apply(topic).stream())
                    .filter(partition -> partition.replicas().length > 1 && partition.leader() != null)
                    .map(partition -> partition.leader().id())
                    .collect(toSet());
        } catch (KafkaException e) {
            // The client has not heard of the topic yet.
            return Set.of();
        }
    }
}
