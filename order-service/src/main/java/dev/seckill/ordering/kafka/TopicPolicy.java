package dev.seckill.ordering.kafka;

import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.CLEANUP_POLICY_DELETE;
import static org.apache.kafka.common.config.TopicConfig.MIN_IN_SYNC_REPLICAS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_BYTES_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.RETENTION_MS_CONFIG;
import static org.apache.kafka.common.config.TopicConfig.UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * What a topic needs so that Kafka keeps the messages that it has acknowledged. Nothing is left to the broker's defaults.
 *
 * @param retentionMillis how long a message is kept, or {@link #UNLIMITED}
 */
record TopicPolicy(String name, int partitions, int replicas, long retentionMillis) {
    static final long UNLIMITED = -1;

    NewTopic toNewTopic() {
        return new NewTopic(name, partitions, (short) replicas).configs(settings());
    }

    /** Describes each way in which an existing topic is less safe than this policy. */
    List<String> risksOf(int actualReplicas, Map<String, String> actual) {
        Stream<String> tooFewReplicas = actualReplicas < replicas
                ? Stream.of(risk("replication factor", Integer.toString(actualReplicas), Integer.toString(replicas)))
                : Stream.empty();
        // A topic cannot be asked to keep more replicas in sync than it has.
        Map<String, String> wanted = new TopicPolicy(name, partitions, actualReplicas, retentionMillis).settings();
        Stream<String> unsafeSettings = wanted.entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .flatMap(setting -> Stream.ofNullable(actual.get(setting.getKey()))
                        .filter(value -> !isAsSafe(setting.getKey(), value, setting.getValue()))
                        .map(value -> risk(setting.getKey(), value, setting.getValue())));
        return Stream.concat(tooFewReplicas, unsafeSettings).toList();
    }

    private Map<String, String> settings() {
        return Map.of(
                // With two replicas, requiring both would stop the sale whenever one broker is down.
                MIN_IN_SYNC_REPLICAS_CONFIG,
                replicas >= 3 ? "2" : "1",
                UNCLEAN_LEADER_ELECTION_ENABLE_CONFIG,
                "false",
                // Compaction would keep only the last message of each sale, because the sale is the key.
                CLEANUP_POLICY_CONFIG,
                CLEANUP_POLICY_DELETE,
                RETENTION_MS_CONFIG,
                Long.toString(retentionMillis),
                RETENTION_BYTES_CONFIG,
                Long.toString(UNLIMITED));
    }

    private static boolean isAsSafe(String setting, String actual, String wanted) {
        return switch (setting) {
            case MIN_IN_SYNC_REPLICAS_CONFIG, RETENTION_MS_CONFIG, RETENTION_BYTES_CONFIG ->
                amount(actual) >= amount(wanted);
            default -> actual.equals(wanted);
        };
    }

    private static long amount(String value) {
        long number = Long.parseLong(value);
        return number < 0 ? Long.MAX_VALUE : number;
    }

    private String risk(String setting, String value, String safe) {
        return "The topic %s may lose messages: its %s is %s. Set it to %s.".formatted(name, setting, value, safe);
    }
}
