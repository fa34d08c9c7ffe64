package dev.seckill.ordering.ledger;

import org.apache.ibatis.annotations.Delete;

/** The SQL that removes a rehearsal, in pieces small enough to hold up no other shadow sale. */
public interface PurgeRows {
    String SOME_OF_THE_SALE = " WHERE sale_id = #{saleId} LIMIT 5000";

    @Delete("DELETE FROM orders_${table}" + SOME_OF_THE_SALE)
    int orders(int table, String saleId);

    @Delete("DELETE FROM payments" + SOME_OF_THE_SALE)
    int payments(String saleId);

    @Delete("DELETE FROM refunds" + SOME_OF_THE_SALE)
    int refunds(String saleId);

    @Delete("DELETE FROM voucher_codes" + SOME_OF_THE_SALE)
    int codes(String saleId);

    @Delete("DELETE FROM entries" + SOME_OF_THE_SALE)
    int entries(String saleId);

    @Delete("DELETE FROM ledger_sales WHERE id = #{saleId}")
    void sale(String saleId);
}
