package dev.seckill.ordering.intake;

import dev.seckill.common.id.Claimant;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.campaign.CampaignUsage;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides one sale's claims in order against its locked row. These checks protect the stock even if Redis was wrong.
 */
final class ClaimDecisions {
    private final SaleRow sale;
    private final @Nullable CampaignUsage campaign;
    private final Instant now;
    private final Set<String> written = new HashSet<>();
    private final Set<Claimant> holding = new HashSet<>();
    private final Set<Claimant> freed = new HashSet<>();
    private final List<Order> orders = new ArrayList<>();
    private int granted;
    private long lastPosition;
    private long received;
    private long rejected;

    private enum Rejection {
        /** The claim is from an earlier epoch, and a rebuild has since recounted the stock without it. */
        OUTDATED_CLAIM,
        ALREADY_PURCHASED,
        SOLD_OUT,
        LIMIT_REACHED
    }

    ClaimDecisions(
            SaleRow sale, List<EarlierOrderReader.Earlier> earlier, @Nullable CampaignUsage campaign, Instant now) {
        this.campaign = campaign;
        this.sale = sale;
        this.now = now;
        this.lastPosition = sale.lastPosition();
        for (EarlierOrderReader.Earlier order : earlier) {
            written.add(order.id());
            if (order.status() != OrderStatus.REJECTED) {
                (order.live() ? holding : freed).add(new Claimant(order.buyerId(), order.claimKey()));
            }
        }
    }

    void decide(ClaimAccepted claim) {
        if (!written.add(claim.orderId())) {
            return;
        }
        if (claim.epoch() != sale.epoch()) {
            reject(claim, Rejection.OUTDATED_CLAIM);
            return;
        }
        received += claim.quantity();
        // A repeat purchase that Redis allowed remains valid, even if the terms changed while the claim was queued.
        boolean mayRebuy = sale.allowRebuy() || claim.replaces() != null;
        if (holding.contains(claim.claimant()) || (!mayRebuy && freed.contains(claim.claimant()))) {
            reject(claim, Rejection.ALREADY_PURCHASED);
        } else if (sale.allocated() + granted + claim.quantity() > sale.stock()) {
            reject(claim, Rejection.SOLD_OUT);
        } else if (campaign != null && !campaign.tryToAdd(sale, claim)) {
            reject(claim, Rejection.LIMIT_REACHED);
        } else {
            holding.add(claim.claimant());
            granted += claim.quantity();
            // A gift that is shipped stays open until it has an address.
            boolean isSettled = claim.price() == 0 && sale.shippingFee() == 0 && !sale.needsDelivery();
            orders.add(order(claim, isSettled ? OrderStatus.PAID : OrderStatus.PENDING_PAYMENT, ++lastPosition, null));
        }
    }

    List<Order> orders() {
        return orders;
    }

    SaleRow sale() {
        return sale;
    }

    IntakeMapper.Increments increments() {
        return new IntakeMapper.Increments(granted, lastPosition - sale.lastPosition(), received, rejected);
    }

    private void reject(ClaimAccepted claim, Rejection why) {
        // Only a rejection in the present epoch shows that Redis is wrong now.
        rejected += why == Rejection.OUTDATED_CLAIM ? 0 : 1;
        orders.add(order(claim, OrderStatus.REJECTED, null, why.name()));
    }

    private Order order(ClaimAccepted claim, OrderStatus status, @Nullable Long position, @Nullable String reason) {
        return Order.queued(claim.orderId(), sale, claim.claimant(), claim.quantity(), claim.price(), claim.reference())
                .written(status, position, reason, now, sale.paymentWindowSeconds());
    }
}
