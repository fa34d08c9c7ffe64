package dev.seckill.ordering.closing;

import dev.seckill.ordering.ledger.SaleRow;
import java.util.List;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of a sale's closing event. */
public interface ClosingRows {
    @Update("UPDATE ledger_sales SET closing = 'DUE' WHERE id = #{saleId} AND closing IS NULL")
    void begin(String saleId);

    @Select("SELECT * FROM ledger_sales WHERE closing = 'DUE'")
    List<SaleRow> due();

    @Select("""
            SELECT EXISTS (SELECT 1 FROM orders_${table} FORCE INDEX (by_due_time)
              WHERE due_at IS NOT NULL AND sale_id = #{saleId})""")
    boolean awaitsPayments(int table, String saleId);

    @Update("UPDATE ledger_sales SET closing = 'SENT' WHERE id = #{saleId} AND closing = 'DUE'")
    int end(String saleId);
}
