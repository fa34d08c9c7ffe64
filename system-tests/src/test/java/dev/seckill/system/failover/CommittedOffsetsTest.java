package dev.seckill.system.failover;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.Test;

class CommittedOffsetsTest extends AbstractSingleInstanceTest {

    @Test
    void noConsumerCommitsALeadersEpochWhichWouldStallItOnceKafkaHasLostItsData() {
        Sale sale = saleOf(1);
        int database = new Databases(stack, Lane.REAL).sale(sale.id()).database();

        sale.paidOrder(newBuyer());

        try (Admin kafka = Admin.create(Map.of("bootstrap.servers", stack.kafkaBootstrap()))) {
            for (String group :
                    List.of("claims-" + database + ".readers", "order-events.readers", "order-events.senders")) {
                var committed = eventually()
                        .until(
                                () -> kafka.listConsumerGroupOffsets("seckill.real." + group)
                                        .partitionsToOffsetAndMetadata()
                                        .get(),
                                offsets -> !offsets.isEmpty());
                assertThat(committed.values())
                        .as(group)
                        .allSatisfy(offset -> assertThat(offset.leaderEpoch()).isEmpty());
            }
        }
    }
}
