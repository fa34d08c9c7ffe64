package dev.seckill.ordering;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.StartedPayment;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.JsonTypeHandler;
import dev.seckill.ordering.shard.RecordTypeHandler;
import java.util.List;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.annotation.Bean;

/**
 * The order service is the only user of the order databases. It writes claims as orders, records payments, and frees
 * the units of unpaid orders.
 */
@SpringBootApplication(proxyBeanMethods = false)
@ConfigurationPropertiesScan
public class OrderService {
    public static void main(String[] args) {
        SpringApplication.run(OrderService.class, args);
    }

    /** Registers the columns that hold JSON, and then a faster row mapper for the record types that are read by the thousand. */
    @Bean
    ConfigurationCustomizer recordTypeHandlers() {
        return mybatis -> {
            TypeHandlerRegistry handlers = mybatis.getTypeHandlerRegistry();
            JsonTypeHandler.register(handlers, OrderDetails.class, OrderDetails.NONE);
            JsonTypeHandler.register(handlers, PaymentRequest.Options.class, null);
            JsonTypeHandler.register(handlers, StartedPayment.class, null);
            RecordTypeHandler.registering(List.of(Order.class, SaleRow.class, LedgerHold.class, Entry.class))
                    .customize(mybatis);
        };
    }
}
