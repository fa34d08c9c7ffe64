package dev.seckill.ordering.closing;

import dev.seckill.ordering.sale.SaleRow;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of a sale's closing event. */
@Mapper
public interface SaleClosingMapper {
    @Update("UPDATE ledger_sales SET closing = 'DUE' WHERE id = #{saleId} AND closing IS NULL")
    void begin(String saleId);

    @Select("SELECT * FROM ledger_sales WHERE closing = 'DUE'")
    List<SaleRow> due();

    /**
     * Returns whether any order is still unpaid. The search starts at the newest order, which is the likeliest to be.
     */
    @Select("""
            SELECT COUNT(*) FROM (SELECT 1 FROM orders_${table} FORCE INDEX (by_position)
                WHERE sale_id = #{saleId} AND due_at IS NOT NULL ORDER BY position DESC LIMIT 1) unpaid""")
    boolean awaitsPayments(int table, String saleId);

    @Update("UPDATE ledger_sales SET closing = 'SENT', closed_at = #{now} WHERE id = #{saleId} AND closing = 'DUE'")
    int end(String saleId, Instant now);
}
