package dev.seckill.ordering.intake;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** The SQL that counts a batch of claims on their sales' rows. */
@Mapper
public interface IntakeMapper {
    /** What a batch adds to the counters of a sale's row. */
    record Increments(int allocated, long positions, long received, long rejected) {}

    @Update("""
            <script>
            UPDATE ledger_sales FORCE INDEX (PRIMARY)
            SET allocated = allocated + #{more.allocated}, last_position = last_position + #{more.positions},
              received = received + #{more.received}, rejected = rejected + #{more.rejected}
            WHERE id IN <foreach collection="saleIds" item="id" open="(" separator="," close=")">#{id}</foreach>
            </script>""")
    void count(List<String> saleIds, Increments more);
}
