package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.system.support.AbstractSingleInstanceTest;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

class TopicSettingsTest extends AbstractSingleInstanceTest {
    private static final String TOPIC = "seckill.shadow.order-events";

    @Test
    void aTopicLeavesNothingToTheBrokersDefaultsAndAnUnsafeChangeIsReported() throws Exception {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, TOPIC);
        try (Admin kafka = Admin.create(Map.of("bootstrap.servers", stack.kafkaBootstrap()))) {
            assertThat(kafka.describeConfigs(List.of(topic))
                            .all()
                            .get()
                            .get(topic)
                            .entries())
                    .filteredOn(setting -> setting.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
                    .map(setting -> setting.name() + "=" + setting.value())
                    .containsExactlyInAnyOrder(
                            "min.insync.replicas=1",
                            "unclean.leader.election.enable=false",
                            "cleanup.policy=delete",
                            "retention.ms=604800000",
                            "retention.bytes=-1");

            set(kafka, topic, "retention.ms", "3600000");
            try {
                eventually()
                        .untilAsserted(() -> assertThat(Files.readAllLines(stack.logFile("order-1")))
                                .filteredOn(line -> line.contains("may lose messages"))
                                .singleElement()
                                .asString()
                                .contains(TOPIC, "retention.ms is 3600000. Set it to 604800000."));
            } finally {
                set(kafka, topic, "retention.ms", "604800000");
            }
        }
    }

    @Test
    void healthGivesKafkasReasonWhenItAnswersQuestionsButRefusesWrites() throws Exception {
        var topic = new ConfigResource(ConfigResource.Type.TOPIC, "seckill.real.health");
        try (Admin kafka = Admin.create(Map.of("bootstrap.servers", stack.kafkaBootstrap()))) {
            set(kafka, topic, "max.message.bytes", "20");
            try {
                awaitDown("kafka", "larger than the max message size");
            } finally {
                set(kafka, topic, "max.message.bytes", "1048588");
            }
        }
        awaitHealthy();
    }

    private static void set(Admin kafka, ConfigResource topic, String setting, String value) throws Exception {
        var change = new AlterConfigOp(new ConfigEntry(setting, value), AlterConfigOp.OpType.SET);
        kafka.incrementalAlterConfigs(Map.of(topic, List.of(change))).all().get();
    }
}
