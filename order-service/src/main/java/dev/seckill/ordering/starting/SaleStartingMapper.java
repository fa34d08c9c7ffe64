package dev.seckill.ordering.starting;

import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of the event that announces a sale. */
@Mapper
public interface SaleStartingMapper {

    @Select("""
            SELECT id FROM ledger_sales FORCE INDEX (by_first_start)
            WHERE first_start > #{now} AND first_start <= #{until} AND NOT start_announced AND NOT ended LIMIT #{limit}""")
    List<String> due(Instant now, Instant until, int limit);

    @Update("""
            UPDATE ledger_sales SET start_announced = TRUE
            WHERE id = #{saleId} AND first_start <= #{until} AND NOT start_announced AND NOT ended""")
    int markAnnounced(String saleId, Instant until);
}
