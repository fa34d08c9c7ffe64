package dev.seckill.ordering.retention;

import static java.util.stream.Collectors.toMap;

import dev.seckill.ordering.campaign.CampaignOrderRepository;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.sale.SaleRow;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.springframework.stereotype.Component;

/** Deletes settled orders with all their rows, and adds what they counted for to their sale's totals in the same transaction. */
@Component
class OrderRemover {

    private final RetentionMapper retentionMapper;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;
    private final CampaignOrderRepository campaignOrders;

    OrderRemover(
            RetentionMapper retentionMapper,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper,
            CampaignOrderRepository campaignOrders) {
        this.retentionMapper = retentionMapper;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
        this.campaignOrders = campaignOrders;
    }

    /** The caller must have locked the orders, and found that each of their refunds has succeeded. */
    void remove(SaleRow sale, List<Order> orders) {
        if (orders.isEmpty()) {
            return;
        }
        List<String> ids = orders.stream().map(Order::id).toList();
        retentionMapper.keepUnits(
                sale.id(),
                orders.stream()
                        .filter(Order::holdsUnits)
                        .mapToInt(Order::quantity)
                        .sum());
        Map<String, BigInteger> refunded = sums(refundMapper.ofOrders(ids), Refund::currency, Refund::amount);
        sums(paymentMapper.ofOrders(ids), RecordedPayment::currency, RecordedPayment::amount)
                .forEach((currency, received) -> retentionMapper.keepMoney(
                        sale.id(), currency, received, refunded.getOrDefault(currency, BigInteger.ZERO)));

        List.of("refunds", "payments", "payment_attempts")
                .forEach(table -> retentionMapper.delete(table, "order_id", ids));
        retentionMapper.delete("failed_events", "subject", ids);
        retentionMapper.delete("audit_log", "target", ids);
        List<String> codes =
                orders.stream().map(Order::code).filter(Objects::nonNull).toList();
        if (!codes.isEmpty()) {
            retentionMapper.delete("voucher_codes", "code", codes);
        }
        campaignOrders.remove(sale, orders.stream().collect(toMap(Order::id, Order::buyerId)));
        retentionMapper.delete("orders_" + sale.shardTable(), "id", ids);
    }

    private static <T> Map<String, BigInteger> sums(
            List<T> rows, Function<T, String> currency, ToLongFunction<T> amount) {
        return rows.stream()
                .collect(toMap(currency, row -> BigInteger.valueOf(amount.applyAsLong(row)), BigInteger::add));
    }
}
