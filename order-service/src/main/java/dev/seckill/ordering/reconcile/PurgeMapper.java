package dev.seckill.ordering.reconcile;

import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;

/** The SQL that removes a rehearsal, in pieces small enough to hold up no other shadow sale. */
@Mapper
public interface PurgeMapper {
    String SOME_OF_THE_SALE = " WHERE sale_id = #{saleId} LIMIT 5000";

    @Delete("DELETE FROM orders_${table}" + SOME_OF_THE_SALE)
    int orders(int table, String saleId);

    /** An order's id has its sale's id from the 13th character on. */
    @Delete(
            "DELETE FROM campaign_orders WHERE campaign_id = #{campaignId} AND SUBSTRING(order_id, 13, 8) = #{saleId} LIMIT 5000")
    int campaignOrders(String campaignId, String saleId);

    @Delete("DELETE FROM payments" + SOME_OF_THE_SALE)
    int payments(String saleId);

    @Delete("DELETE FROM removed_payments" + SOME_OF_THE_SALE)
    int removedPayments(String saleId);

    @Delete("DELETE FROM payment_attempts" + SOME_OF_THE_SALE)
    int attempts(String saleId);

    @Delete("DELETE FROM refunds" + SOME_OF_THE_SALE)
    int refunds(String saleId);

    @Delete("DELETE FROM voucher_codes" + SOME_OF_THE_SALE)
    int codes(String saleId);

    @Delete("DELETE FROM entries" + SOME_OF_THE_SALE)
    int entries(String saleId);

    @Delete("DELETE FROM failed_events" + SOME_OF_THE_SALE)
    int failedEvents(String saleId);

    @Delete("DELETE FROM event_batches" + SOME_OF_THE_SALE)
    int eventBatches(String saleId);

    @Delete("DELETE FROM undelivered_batches" + SOME_OF_THE_SALE)
    int undeliveredBatches(String saleId);

    @Delete("DELETE FROM ledger_sales WHERE id = #{saleId}")
    void sale(String saleId);
}
