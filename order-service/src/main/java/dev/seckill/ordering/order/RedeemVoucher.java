package dev.seckill.ordering.order;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.ordering.ledger.SaleRow;
import dev.seckill.ordering.shard.Shards;
import java.time.Instant;
import java.util.Collections;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A till takes a voucher. Of two tills, or a till and a refund, whichever locks the order first wins. */
@Component
public class RedeemVoucher {
    private final Shards shards;
    private final ChangeOrder change;
    private final Transitions transitions;

    RedeemVoucher(Shards shards, ChangeOrder change, Transitions transitions) {
        this.shards = shards;
        this.change = change;
        this.transitions = transitions;
    }

    /** A till that names its shop redeems only that shop's vouchers. */
    public Order redeem(Caller till, String typed, @Nullable String shopId, IdempotencyKey key) {
        VoucherRows.Issued issued = VoucherCodes.read(typed)
                .flatMap(code -> shards.search(
                        till.lane(), tx -> tx.rows(VoucherRows.class).find(code)))
                .orElseThrow(() -> Problem.of(Code.ORDER_NOT_FOUND, "No voucher has this code.")
                        .raise());
        Object details = Collections.singletonMap("shopId", shopId);
        return change.by(till, new OrderId(issued.orderId()), "voucher.redeem", details, (tx, order, now) -> {
            VoucherRows codes = tx.rows(VoucherRows.class);
            if (key.value() != null
                    && key.value()
                            .equals(codes.find(issued.code()).orElseThrow().redemptionKey())) {
                return false;
            }
            if (order.status() != OrderStatus.PAID) {
                throw order.cannotBe(order.status() == OrderStatus.REDEEMED ? "redeemed again" : "redeemed");
            }
            SaleRow sale = Transitions.saleOf(tx, order);
            requireValid(sale, shopId, now);
            codes.redeemedWith(issued.code(), key.value());
            transitions.redeem(tx, sale, order, now);
            return true;
        });
    }

    private static void requireValid(SaleRow sale, @Nullable String shopId, Instant now) {
        Instant validUntil = sale.validUntil();
        if (validUntil != null && !now.isBefore(validUntil)) {
            throw Problem.of(Code.WRONG_STATE, "The voucher was valid until " + validUntil + ".")
                    .raise();
        }
        if (shopId != null && sale.shopId() != null && !shopId.equals(sale.shopId())) {
            throw Problem.of(Code.FORBIDDEN, "The voucher is for another shop.").raise();
        }
    }
}
