package dev.seckill.ordering.line;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of sales' lines. */
@Mapper
public interface EntryMapper {
    /**
     * Comparisons must qualify the ticket column with its table, because the result has a hex alias of the same name.
     */
    String ENTRIES =
            "SELECT LOWER(HEX(ticket)) AS ticket, buyer_id, order_id, quantity, reference, max_price, status, entered_at FROM entries ";

    /** The number of a draw's lots that begin with the same 12 bits. */
    record Bin(int bin, long lots) {}

    @Select("<script>" + ENTRIES + """
            FORCE INDEX (by_buyer) WHERE sale_id = #{saleId} AND buyer_id IN
            <foreach collection="buyerIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            ORDER BY entries.ticket
            </script>""")
    List<Entry> ofBuyers(String saleId, List<String> buyerIds);

    @Select(ENTRIES + """
            FORCE INDEX (by_status)
            WHERE sale_id = #{saleId} AND status = 'WAITING' AND entries.ticket > UNHEX(#{after}) AND quantity <= #{units}
            ORDER BY entries.ticket LIMIT #{limit}""")
    List<Entry> waiting(String saleId, String after, int units, int limit);

    @Select(ENTRIES + """
            FORCE INDEX (PRIMARY) WHERE sale_id = #{saleId} AND entries.ticket > UNHEX(#{after})
            ORDER BY entries.ticket LIMIT #{limit}""")
    List<Entry> inOrder(String saleId, String after, int limit);

    @Select(ENTRIES + """
            FORCE INDEX (by_buyer) WHERE sale_id = #{saleId} AND buyer_id > #{afterBuyerId} AND entries.ticket < X'01'
            ORDER BY buyer_id LIMIT #{limit}""")
    List<Entry> inDrawByBuyer(String saleId, String afterBuyerId, int limit);

    @Select("""
            SELECT CONV(HEX(SUBSTRING(ticket, 2, 2)), 16, 10) DIV 16 AS bin, COUNT(*) AS lots FROM entries
            WHERE sale_id = #{saleId} AND ticket < X'01' GROUP BY bin""")
    List<Bin> bins(String saleId);

    @Select("""
            SELECT COUNT(*) FROM entries FORCE INDEX (PRIMARY)
            WHERE sale_id = #{saleId} AND ticket BETWEEN UNHEX(#{first}) AND UNHEX(#{last})""")
    long countBetween(String saleId, String first, String last);

    @Update("UPDATE ledger_sales SET arrivals = #{arrivals} WHERE id = #{saleId}")
    void countArrivals(String saleId, long arrivals);

    /**
     * Sums the units of unpaid orders. It reads only as many orders as are needed to cover the largest order quantity.
     * MySQL takes the shorter of two scans: the unpaid orders of all sales, or all orders of this sale.
     */
    @Select("""
            SELECT COALESCE(SUM(quantity), 0) FROM (SELECT quantity FROM orders_${table} FORCE INDEX (by_due_time, by_position)
                WHERE due_at IS NOT NULL AND sale_id = #{saleId} LIMIT #{enough}) unpaid""")
    int unitsUnpaid(int table, String saleId, int enough);

    @Select("""
            SELECT COALESCE(SUM(quantity), 0) FROM (SELECT quantity FROM orders_${table} FORCE INDEX (by_position)
                WHERE sale_id = #{saleId} AND status = 'PAID' LIMIT #{enough}) paid""")
    int unitsPaid(int table, String saleId, int enough);
}
