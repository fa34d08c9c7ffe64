package dev.seckill.ordering.voucher;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderStatusService;
import dev.seckill.ordering.order.OrderTransitions;
import dev.seckill.ordering.order.VoucherCodes;
import dev.seckill.ordering.order.VoucherMapper;
import dev.seckill.ordering.payment.Refund;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Redeems vouchers at a till. If two tills, or a till and a refund, compete, the first to lock the order wins. */
@Service
public class RedemptionService {
    private final OrderDatabases databases;
    private final OrderChangeService change;
    private final OrderStatusService statuses;
    private final VoucherMapper voucherMapper;
    private final RefundMapper refundMapper;

    RedemptionService(
            OrderDatabases databases,
            OrderChangeService change,
            OrderStatusService statuses,
            VoucherMapper voucherMapper,
            RefundMapper refundMapper) {
        this.refundMapper = refundMapper;
        this.databases = databases;
        this.change = change;
        this.statuses = statuses;
        this.voucherMapper = voucherMapper;
    }

    /** Redeems a voucher by its code. A till that gives its shop id can redeem only that shop's vouchers. */
    public Order redeem(Caller till, String typed, @Nullable String shopId, IdempotencyKey key) {
        VoucherMapper.Issued issued = VoucherCodes.read(typed)
                .flatMap(code -> databases.search(Workload.OPERATORS, till.lane(), () -> voucherMapper.find(code)))
                .orElseThrow(() -> Problem.of(ErrorCode.ORDER_NOT_FOUND, "No voucher has this code.")
                        .toException());
        Object details = Collections.singletonMap("shopId", shopId);
        return change.apply(till, new OrderId(issued.orderId()), "voucher.redeem", details, (order, now) -> {
            VoucherMapper.Issued latest = voucherMapper.find(issued.code()).orElseThrow();
            if (key.value() != null && key.value().equals(latest.redemptionKey())) {
                return false;
            }
            OrderTransitions.requireRedeemable(order.status());
            OrderTransitions.requireUndisputed(order, "redeemed");
            SaleRow sale = statuses.saleOf(order);
            requireValid(sale, shopId, now);
            voucherMapper.redeemedWith(issued.code(), key.value());
            statuses.redeem(sale, order, latest.undone() + 1, now);
            return true;
        });
    }

    /** Makes a voucher that was redeemed by mistake usable again. */
    public Order undo(Caller operator, OrderId id, String reason) {
        return change.apply(operator, id, "voucher.unredeem", Map.of("reason", reason), (order, now) -> {
            String code = order.code();
            if (code == null) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The order is not a paid voucher.")
                        .toException();
            }
            if (!OrderTransitions.undoesRedemption(order.status())) {
                return false;
            }
            if (order.amount() > 0
                    && Refund.total(refundMapper.ofOrders(List.of(order.id())), Refund::ofPurchase) >= order.amount()) {
                throw Problem.of(ErrorCode.WRONG_STATE, "The voucher's payment has been refunded at the provider.")
                        .toException();
            }
            statuses.unredeem(order, voucherMapper.find(code).orElseThrow().undone() + 1, now);
            voucherMapper.countUndoing(code);
            return true;
        });
    }

    private static void requireValid(SaleRow sale, @Nullable String shopId, Instant now) {
        Instant validUntil = sale.validUntil();
        if (validUntil != null && !now.isBefore(validUntil)) {
            throw Problem.of(ErrorCode.WRONG_STATE, "The voucher was valid until " + validUntil + ".")
                    .toException();
        }
        if (shopId != null && sale.shopId() != null && !shopId.equals(sale.shopId())) {
            throw Problem.of(ErrorCode.FORBIDDEN, "The voucher is for another shop.")
                    .toException();
        }
    }
}
