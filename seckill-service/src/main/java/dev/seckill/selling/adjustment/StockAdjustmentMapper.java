package dev.seckill.selling.adjustment;

import dev.seckill.common.feed.SaleSnapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The SQL of stock adjustments. */
@Mapper
interface StockAdjustmentMapper {
    record SaleStock(int stock, SaleSnapshot.OperatorState switchPosition) {}

    @Select("SELECT stock, switch_position FROM sales WHERE id = #{saleId} FOR UPDATE")
    SaleStock lockSale(String saleId);

    @Select("SELECT * FROM stock_adjustments WHERE sale_id = #{saleId} AND idempotency_key = #{key}")
    Optional<StockAdjustment> find(String saleId, String key);

    @Select("SELECT * FROM stock_adjustments WHERE sale_id = #{saleId} AND status = 'PENDING' ORDER BY number")
    List<StockAdjustment> pending(String saleId);

    @Select("SELECT COALESCE(MAX(number), 0) FROM stock_adjustments WHERE sale_id = #{saleId}")
    long lastNumber(String saleId);

    @Insert("""
            INSERT INTO stock_adjustments (sale_id, number, idempotency_key, delta, status, created_at, operator)
            VALUES (#{saleId}, #{number}, #{key}, #{delta}, 'PENDING', #{now}, #{operator})""")
    int add(String saleId, long number, String key, int delta, Instant now, String operator);

    /** Settles an adjustment in one statement, so that the sale's stock changes exactly when it stops being pending. */
    @Update("""
            UPDATE sales s JOIN stock_adjustments a ON a.sale_id = s.id
            SET a.status = #{status}, s.stock = s.stock + #{delta}, s.version = s.version + 1
            WHERE s.id = #{saleId} AND a.number = #{number} AND a.status = 'PENDING'""")
    int settle(String saleId, long number, StockAdjustment.Status status, int delta);

    @Delete("DELETE FROM stock_adjustments WHERE sale_id = #{saleId}")
    int deleteAll(String saleId);
}
