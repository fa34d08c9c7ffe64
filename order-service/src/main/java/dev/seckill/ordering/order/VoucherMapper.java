package dev.seckill.ordering.order;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The SQL of vouchers' codes. */
@Mapper
public interface VoucherMapper {
    /** A voucher's code, with the number of times that its redemption has been undone. */
    record Issued(String code, String orderId, @Nullable String redemptionKey, int undone) {}

    @Insert("""
            <script>
            INSERT INTO voucher_codes (code, order_id, sale_id) VALUES
            <foreach collection="codes" item="it" separator=",">(#{it.code}, #{it.orderId}, #{saleId})</foreach>
            </script>""")
    void add(String saleId, List<Issued> codes);

    @Update("""
            <script>
            UPDATE orders_${table} o JOIN voucher_codes v ON v.order_id = o.id SET o.code = v.code WHERE v.code IN
            <foreach collection="codes" item="it" open="(" separator="," close=")">#{it.code}</foreach>
            </script>""")
    void giveToOrders(int table, List<Issued> codes);

    @Select("SELECT * FROM voucher_codes WHERE code = #{code}")
    Optional<Issued> find(String code);

    @Update("UPDATE voucher_codes SET redemption_key = #{key} WHERE code = #{code}")
    void redeemedWith(String code, @Nullable String key);

    @Update("UPDATE voucher_codes SET redemption_key = NULL, undone = undone + 1 WHERE code = #{code}")
    void countUndoing(String code);
}
