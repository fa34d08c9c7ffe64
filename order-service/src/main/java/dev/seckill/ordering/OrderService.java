package dev.seckill.ordering;

import org.springframework.context.annotation.Bean;
import dev.seckill.common.web.BehindTheGateway;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import dev.seckill.ordering.outbox.EventRows;
import org.springframework.context.annotation.Import;
import dev.seckill.ordering.intake.IntakeRows;
import org.springframework.kafka.core.KafkaAdmin;
import java.util.List;
import dev.seckill.common.loop.Loops;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.messaging.OrderTopics;
import dev.seckill.ordering.payment.PaymentRows;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.shard.Server;
import dev.seckill.ordering.shard.Shards;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.beans.factory.annotation.Value;

/** The only user of the order databases: writes claims as orders, takes payments, and frees what is not paid for. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(OrderSettings.class)
@Import(BehindTheGateway.class)
public class OrderService {
    public static void main(String[] args) {
        SpringApplication.run(OrderService.class, args);
    }

    @Bean
    Shards shards(
            OrderSettings settings,
            @Value("${spring.datasource.username}") String user,
            @Value("${spring.datasource.password:}") String password,
            Loops loops) {
        return new Shards(
                settings.orderDatabases().stream().map(url -> new Server(url, user, password)).toList(),
                List.of(SaleRows.class, OrderRows.class, IntakeRows.class, PaymentRows.class, EventRows.class),
                loops);
    }

    @Bean
    OrderTopics topics(KafkaAdmin kafka, Shards shards, OrderSettings settings) {
        return new OrderTopics(kafka, shards.databases(), settings.topicPartitions());
    }
}
