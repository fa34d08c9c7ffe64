package dev.seckill.ordering.privacy;

import com.google.common.collect.Lists;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.provider.Dispute;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;

/** Finds the orders that the shop or the buyer still needs, and that can therefore be neither erased nor removed. */
@Component
public class OpenBusiness {

    private static final String OWED = "money owed";

    private final RefundMapper refundMapper;
    private final PaymentMapper paymentMapper;
    private final Clock clock;

    OpenBusiness(RefundMapper refundMapper, PaymentMapper paymentMapper, Clock clock) {
        this.refundMapper = refundMapper;
        this.paymentMapper = paymentMapper;
        this.clock = clock;
    }

    /** Returns what is open, by the ids of the orders that have anything. */
    public Map<String, String> among(SaleRow sale, List<Order> orders) {
        Map<String, String> open = new TreeMap<>();
        if (orders.isEmpty()) {
            return open;
        }
        boolean vouchersCount = sale.voucher()
                && (sale.validUntil() == null || sale.validUntil().isAfter(clock.instant()) || sale.buyerRefunds());
        for (Order order : orders) {
            if (order.status() == OrderStatus.PENDING_PAYMENT) {
                open.put(order.id(), "an unpaid order");
            } else if (order.status() == OrderStatus.PAID && vouchersCount) {
                open.put(order.id(), "an unused voucher");
            } else if (order.details().dispute() == Dispute.OPEN) {
                open.put(order.id(), "money in dispute");
            }
        }
        List<String> ids = Lists.transform(orders, Order::id);
        refundMapper.ofOrders(ids).stream()
                .filter(refund -> refund.status() != Refund.Status.SUCCEEDED)
                .forEach(refund -> open.put(refund.orderId(), OWED));
        paymentMapper.unmatchedOfOrders(ids).forEach(payment -> open.put(payment.orderId(), OWED));
        return open;
    }
}
