package dev.seckill.ordering.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.kafka.KafkaAdminClient;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Warns about existing topics that can lose messages. It changes nothing, because the cluster may belong to another team. */
@Component
class TopicSettingsCheck {
    private static final Logger log = LoggerFactory.getLogger(TopicSettingsCheck.class);

    private final KafkaAdminClient kafka;
    private final TopicCreator topics;
    private List<String> reported = List.of();

    TopicSettingsCheck(KafkaAdminClient kafka, TopicCreator topics) {
        this.kafka = kafka;
        this.topics = topics;
    }

    @Scheduled(initialDelayString = "5s", fixedDelayString = "15s")
    void warnOfChanges() {
        Set<String> existing = kafka.call(admin -> admin.listTopics().names());
        List<String> risks = topics.policies().stream()
                .filter(topic -> existing.contains(topic.name()))
                .flatMap(topic -> topic.risksOf(replicasOf(topic.name()), settingsOf(topic.name())).stream())
                .toList();
        risks.stream().filter(risk -> !reported.contains(risk)).forEach(log::warn);
        reported = risks;
    }

    private int replicasOf(String topic) {
        return kafka.partitionsOf(topic).stream()
                .mapToInt(partition -> partition.replicas().size())
                .min()
                .orElseThrow();
    }

    private Map<String, String> settingsOf(String topic) {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        return kafka
                .call(admin -> requireNonNull(
                        admin.describeConfigs(List.of(resource)).values().get(resource)))
                .entries()
                .stream()
                .filter(setting -> setting.value() != null)
                .collect(toMap(ConfigEntry::name, ConfigEntry::value));
    }
}
