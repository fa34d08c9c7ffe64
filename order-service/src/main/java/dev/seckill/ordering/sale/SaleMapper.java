package dev.seckill.ordering.sale;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import dev.seckill.common.ledger.LedgerCounters;
import dev.seckill.common.ledger.LedgerHold;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.ledger.LedgerTotals;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of the ledger's sales. */
@Mapper
public interface SaleMapper extends BaseMapper<SaleRow> {
    default Optional<SaleRow> find(String id) {
        return Optional.ofNullable(selectById(id));
    }

    @Select("SELECT * FROM ledger_sales WHERE id = #{id} FOR UPDATE")
    Optional<SaleRow> lock(String id);

    /** Locks the sales in the order of their ids, as the expiry task does, to avoid deadlocks. */
    @Select("""
            <script>
            SELECT * FROM ledger_sales FORCE INDEX (PRIMARY)
            WHERE id IN <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach>
            ORDER BY id FOR UPDATE
            </script>""")
    List<SaleRow> lockAll(@Param("ids") Collection<String> ids);

    /** Adds sales in an epoch, which is 0 for a sale that a rebuild has yet to load into Redis. */
    @Insert("""
            <script>
            INSERT INTO ledger_sales (id, shard_table, buckets, version, product_id, title, currency, allow_rebuy,
                payment_window_seconds, payment_grace_seconds, hold_expiry, buyer_refunds, voucher, shop_id, valid_until,
                ended, stock, one_per_buyer, waitlist, seed, draws_at, shipping_fee, needs_delivery, campaign_id, variant,
                max_units_per_buyer, max_units_per_product, starts_at, first_start, issued_epoch, epoch)
            VALUES <foreach collection="sales" item="s" separator=",">
              (#{s.ref.id}, #{s.ref.shard.table}, #{s.ref.buckets}, #{s.version}, #{s.productId}, #{s.title}, #{s.currency},
                #{s.allowRebuy}, #{s.paymentWindowSeconds}, #{s.paymentGraceSeconds}, #{s.holdExpiry}, #{s.buyerRefunds},
                #{s.voucher}, #{s.shopId}, #{s.validUntil}, #{s.ended}, #{s.stock}, #{s.onePerBuyer}, #{s.waitlist},
                #{s.seed}, #{s.drawsAt}, COALESCE(#{s.shippingFee}, 0), COALESCE(#{s.needsDelivery}, FALSE),
                #{s.ref.campaignId}, #{s.variant}, #{s.campaignLimits.maxUnitsPerBuyer},
                #{s.campaignLimits.maxUnitsPerProduct}, #{s.startsAt}, #{s.firstStart}, #{epoch}, #{epoch})
            </foreach>
            </script>""")
    void add(Collection<LedgerSale> sales, long epoch);

    /**
     * A row of the same version is also updated if an earlier release wrote it, without the title or the start. A draw whose
     * entries are closed stays without its seed until it has been made.
     */
    @Update("""
            UPDATE ledger_sales SET version = #{version}, allow_rebuy = #{allowRebuy}, ended = #{ended},
                payment_window_seconds = #{paymentWindowSeconds}, payment_grace_seconds = #{paymentGraceSeconds},
                hold_expiry = #{holdExpiry}, buyer_refunds = #{buyerRefunds}, shop_id = #{shopId},
                valid_until = #{validUntil}, title = #{title}, waitlist = #{waitlist},
                seed = IF(seed IS NULL AND #{drawsAt} IS NOT NULL, NULL, #{seed}), draws_at = #{drawsAt},
                shipping_fee = COALESCE(#{shippingFee}, 0), needs_delivery = COALESCE(#{needsDelivery}, FALSE),
                variant = #{variant}, max_units_per_buyer = #{campaignLimits.maxUnitsPerBuyer},
                max_units_per_product = #{campaignLimits.maxUnitsPerProduct}, starts_at = #{startsAt},
                first_start = #{firstStart}
            WHERE id = #{ref.id}
              AND (version < #{version} OR (version = #{version} AND (title IS NULL OR starts_at IS NULL)))""")
    void takeNewerTerms(LedgerSale sale);

    /** Removes the seed, without which an entry gets no lot. */
    @Update("UPDATE ledger_sales SET seed = NULL WHERE id = #{id} AND version = #{version} AND draws_at IS NOT NULL")
    void closeEntries(String id, long version);

    @Select("SELECT id FROM ledger_sales WHERE title IS NULL LIMIT 1000")
    List<String> withoutTitle();

    @Update("UPDATE ledger_sales SET issued_epoch = #{epoch} WHERE id = #{id}")
    void issueEpoch(String id, long epoch);

    @Update(
            "UPDATE ledger_sales SET epoch = #{epoch}, received = 0, rejected = 0 WHERE id = #{id} AND epoch < #{epoch}")
    void enterEpoch(String id, long epoch);

    @Update("""
            UPDATE ledger_sales SET stock = stock + #{delta}, adjustment = #{number}, adjustment_applied = #{applied}
            WHERE id = #{id}""")
    void decideAdjustment(String id, long number, int delta, boolean applied);

    @Update("UPDATE ledger_sales SET allocated = allocated - #{units} WHERE id = #{id}")
    void free(String id, int units);

    /** Reads the counters and the sums in one statement, so that they come from the same snapshot. */
    @Select("""
            SELECT s.epoch, s.stock, s.allocated, s.received, s.rejected, s.adjustment, sums.pending_payment,
              sums.sold + s.removed_units AS sold
            FROM ledger_sales s, (
              SELECT COALESCE(SUM(IF(status = 'PENDING_PAYMENT', quantity, 0)), 0) AS pending_payment,
                COALESCE(SUM(IF(status <> 'PENDING_PAYMENT', quantity, 0)), 0) AS sold
              FROM orders_${table} WHERE sale_id = #{id} AND live) sums
            WHERE s.id = #{id}""")
    Optional<Sums> sums(int table, String id);

    @Select("""
            SELECT position, buyer_id, claim_key, id AS order_id, quantity, live IS NOT NULL AS live
            FROM orders_${table} FORCE INDEX (by_position)
            WHERE sale_id = #{id} AND position > #{after} ORDER BY position LIMIT #{limit}""")
    List<LedgerHold> holders(int table, String id, long after, int limit);

    record Sums(
            long epoch,
            int stock,
            int allocated,
            long received,
            long rejected,
            long adjustment,
            int pendingPayment,
            int sold) {
        public LedgerTotals totals() {
            return new LedgerTotals(
                    new LedgerCounters(epoch, stock, allocated, received, rejected, adjustment), pendingPayment, sold);
        }
    }
}
