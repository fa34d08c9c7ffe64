package dev.seckill.ordering.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopicPolicyTest {
    private static final TopicPolicy CLAIMS = new TopicPolicy("claims", 4, 3, 1_000);

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "3, 2", "5, 2"})
    void aNewTopicCanLoseOneBrokerAndStillTakeWrites(short replicas, String inSync) {
        var topic = new TopicPolicy("claims", 4, replicas, 1_000).toNewTopic();

        assertThat(topic.replicationFactor()).isEqualTo(replicas);
        assertThat(topic.configs()).containsEntry("min.insync.replicas", inSync);
    }

    @ParameterizedTest
    @CsvSource({
        "min.insync.replicas, 1, 2",
        "unclean.leader.election.enable, true, false",
        "cleanup.policy, 'compact,delete', delete",
        "retention.ms, 999, 1000",
        "retention.bytes, 1073741824, -1"
    })
    void anUnsafeSettingIsNamedWithItsSafeValue(String setting, String unsafe, String safe) {
        assertThat(CLAIMS.risksOf(3, settingsWith(setting, unsafe)))
                .containsExactly("The topic claims may lose messages: its %s is %s. Set it to %s."
                        .formatted(setting, unsafe, safe));
    }

    @ParameterizedTest
    @CsvSource({"min.insync.replicas, 3", "retention.ms, 1001", "retention.ms, -1"})
    void aSaferSettingIsNoRisk(String setting, String safer) {
        assertThat(CLAIMS.risksOf(5, settingsWith(setting, safer))).isEmpty();
    }

    @Test
    void aTopicWithOneReplicaIsNotToldToKeepTwoInSync() {
        assertThat(CLAIMS.risksOf(1, settingsWith("min.insync.replicas", "1")))
                .containsExactly("The topic claims may lose messages: its replication factor is 1. Set it to 3.");
    }

    private static Map<String, String> settingsWith(String setting, String value) {
        Map<String, String> settings = new HashMap<>(CLAIMS.toNewTopic().configs());
        settings.put(setting, value);
        return settings;
    }
}
