package dev.seckill.selling.privacy;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The SQL of the erasures that have begun. */
@Mapper
interface ErasureMapper {

    record Row(String buyerId, String operator, String plan) {}

    @Insert("""
            INSERT INTO erasures (buyer_id, operator, plan, created_at) VALUES (#{row.buyerId}, #{row.operator}, #{row.plan}, #{now})
            ON DUPLICATE KEY UPDATE plan = #{row.plan}""")
    int put(Row row, Instant now);

    @Select("SELECT buyer_id, operator, plan FROM erasures WHERE buyer_id = #{buyerId}")
    Optional<Row> find(String buyerId);

    @Select("SELECT buyer_id FROM erasures ORDER BY created_at LIMIT 100")
    List<String> unfinished();

    @Delete("DELETE FROM erasures WHERE buyer_id = #{buyerId}")
    int delete(String buyerId);
}
