package dev.seckill.ordering;

import dev.seckill.common.ledger.Holder;
import dev.seckill.common.loop.Loops;
import dev.seckill.common.web.BehindTheGateway;
import dev.seckill.ordering.audit.AuditRows;
import dev.seckill.ordering.closing.ClosingRows;
import dev.seckill.ordering.intake.IntakeRows;
import dev.seckill.ordering.ledger.PurgeRows;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.ledger.SaleRows;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryRows;
import dev.seckill.ordering.messaging.OrderTopics;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderRows;
import dev.seckill.ordering.order.VoucherRows;
import dev.seckill.ordering.outbox.EventRows;
import dev.seckill.ordering.payment.PaymentRows;
import dev.seckill.ordering.payment.RefundRows;
import dev.seckill.ordering.shard.Server;
import dev.seckill.ordering.shard.Shards;
import dev.seckill.ordering.watch.WatchRows;
import java.util.List;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.kafka.core.KafkaAdmin;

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
                settings.orderDatabases().stream()
                        .map(url -> new Server(url, user, password))
                        .toList(),
                List.of(
                        SaleRows.class,
                        PurgeRows.class,
                        OrderRows.class,
                        IntakeRows.class,
                        EntryRows.class,
                        PaymentRows.class,
                        RefundRows.class,
                        VoucherRows.class,
                        ClosingRows.class,
                        AuditRows.class,
                        WatchRows.class,
                        EventRows.class),
                List.of(Order.class, SaleRow.class, Holder.class, Entry.class),
                loops);
    }

    @Bean
    OrderTopics topics(KafkaAdmin kafka, Shards shards, OrderSettings settings) {
        return new OrderTopics(kafka, shards.databases(), settings.topicPartitions());
    }
}
