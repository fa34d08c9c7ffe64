package dev.seckill.selling.privacy;

import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Pseudonyms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.snapshot.SnapshotFeed;
import dev.seckill.selling.stock.ActiveSaleTracker;
import dev.seckill.selling.stock.AllowanceRepository;
import dev.seckill.selling.stock.HoldRepository;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Erases a buyer from a sale's keys in Redis while it goes on selling. */
@Component
class HoldEraser {

    private final RedisExecutor redis;
    private final HoldRepository holds;
    private final AllowanceRepository allowances;
    private final ActiveSaleTracker activeSales;
    private final SnapshotFeed feed;

    HoldEraser(
            RedisExecutor redis,
            HoldRepository holds,
            AllowanceRepository allowances,
            ActiveSaleTracker activeSales,
            SnapshotFeed feed) {
        this.redis = redis;
        this.holds = holds;
        this.allowances = allowances;
        this.activeSales = activeSales;
        this.feed = feed;
    }

    /** The ledger must have been first. Otherwise Redis could grant the buyer a second order, which the ledger would then reject. */
    void erase(BuyerInSale buyer) {
        SaleRef sale = buyer.sale();
        List<Object> arguments = new ArrayList<>(List.of(buyer.buyerId()));
        buyer.orders()
                .forEach(order -> Collections.addAll(
                        arguments,
                        order.id(),
                        order.quantity(),
                        order.claimKey(),
                        new Claimant(buyer.buyerId(), order.claimKey()).holdName(),
                        pseudonymOf(buyer, order).holdName()));
        if (!redis.await(redis.send(
                LuaScripts.ERASE, BucketKeys.home(sale, buyer.buyerId()).all(), arguments))) {
            throw Problem.unavailable("A sale of this buyer's is being rebuilt.")
                    .toException();
        }
        // The event that frees an order may still be on its way, under a name that its hold no longer has.
        List<String> replies = redis.forEach(
                buyer.orders().stream().filter(order -> !order.live()).toList(),
                order -> holds.release(sale, pseudonymOf(buyer, order), order.id()));
        if (replies.contains("RELEASED")) {
            activeSales.markActive(sale);
        }
        sale.campaign().ifPresent(campaign -> renameAllowances(campaign, buyer));
    }

    /** A campaign whose sales have all closed has no set, and must not get one. */
    private void renameAllowances(CampaignRef campaign, BuyerInSale buyer) {
        BiFunction<String, BuyerInSale.OwnOrder, AllowanceRepository.Member> member =
                (name, order) -> AllowanceRepository.Member.of(
                        campaign, new CampaignOrder(name, buyer.productId(), order.id(), order.quantity()));
        if (allowances.remove(buyer.orders().stream()
                        .map(order -> member.apply(buyer.buyerId(), order))
                        .toList())
                > 0) {
            allowances.add(buyer.orders().stream()
                    .filter(BuyerInSale.OwnOrder::live)
                    .map(order -> member.apply(pseudonymOf(buyer, order).buyerId(), order))
                    .toList());
            feed.publishAllowanceFreed(campaign);
        }
    }

    private static Claimant pseudonymOf(BuyerInSale buyer, BuyerInSale.OwnOrder order) {
        return Pseudonyms.of(
                new Claimant(buyer.buyerId(), order.claimKey()),
                order.id(),
                buyer.sale().buckets());
    }
}
