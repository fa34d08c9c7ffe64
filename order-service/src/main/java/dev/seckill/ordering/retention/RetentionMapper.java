package dev.seckill.ordering.retention;

import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of retention. */
@Mapper
interface RetentionMapper {

    String OF_ORDERS =
            " IN <foreach collection=\"ids\" item=\"id\" open=\"(\" separator=\",\" close=\")\">#{id}</foreach></script>";

    /** A release with no retention did not note when it closed a sale. */
    @Update(
            "UPDATE ledger_sales SET closed_at = #{now} WHERE retention_stage = 0 AND closed_at IS NULL AND closing = 'SENT' LIMIT 1000")
    int dateEarlierCloses(Instant now);

    /** A campaign's limits count its closed waves too, so its sales wait for the last of them. */
    @Select("""
            SELECT id FROM ledger_sales s FORCE INDEX (by_retention)
            WHERE retention_stage IN (0, #{stage} - 1) AND closed_at <= #{closedBy} AND (retention_after IS NULL OR retention_after <= #{now})
              AND NOT EXISTS (SELECT 1 FROM ledger_sales other WHERE other.campaign_id = s.campaign_id
                AND (NOT other.ended OR other.closing = 'DUE' OR other.closed_at > #{closedBy}))
            LIMIT 100""")
    List<String> due(int stage, Instant closedBy, Instant now);

    @Update("""
            UPDATE ledger_sales SET retention_after = #{until}
            WHERE id = #{saleId} AND retention_stage < #{stage} AND (retention_after IS NULL OR retention_after <= #{now})""")
    int lease(String saleId, int stage, Instant now, Instant until);

    @Update("UPDATE ledger_sales SET retention_after = #{until} WHERE id = #{saleId}")
    int postpone(String saleId, Instant until);

    @Update(
            "UPDATE ledger_sales SET retention_stage = GREATEST(retention_stage, #{stage}), retention_after = NULL WHERE id = #{saleId}")
    int finish(String saleId, int stage);

    @Update("UPDATE ledger_sales SET removed_units = removed_units + #{units} WHERE id = #{saleId}")
    void keepUnits(String saleId, int units);

    @Insert("""
            INSERT INTO removed_payments (sale_id, currency, received, refunded) VALUES (#{saleId}, #{currency}, #{received}, #{refunded})
            ON DUPLICATE KEY UPDATE received = received + #{received}, refunded = refunded + #{refunded}""")
    void keepMoney(String saleId, String currency, BigInteger received, BigInteger refunded);

    /** The names are the caller's own constants. */
    @Delete("<script>DELETE FROM ${table} WHERE ${column}" + OF_ORDERS)
    void delete(String table, String column, List<String> ids);

    @Delete("DELETE FROM ${table} WHERE sale_id = #{saleId} LIMIT #{limit}")
    int deleteSome(String table, String saleId, int limit);
}
