package dev.seckill.ordering.shard;

import com.baomidou.mybatisplus.extension.plugins.inner.DynamicTableNameInnerInterceptor;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.Shard;
import java.util.function.Supplier;

/**
 * Lets the statements about a single order name their table {@code orders}, and rewrites that to the table that has the
 * order. A statement about a batch may span tables, and so names them itself, by their numbers.
 */
public final class OrderTableRouter extends DynamicTableNameInnerInterceptor {
    private static final ThreadLocal<Shard> SHARD = new ThreadLocal<>();

    OrderTableRouter() {
        super((sql, table) -> table.equals("orders") ? "orders_" + SHARD.get().table() : table);
    }

    public static <T> T forOrder(OrderId order, Supplier<T> work) {
        SHARD.set(order.shard());
        try {
            return work.get();
        } finally {
            SHARD.remove();
        }
    }

    /** The long statements of batches are not parsed, because they have nothing to rewrite. */
    @Override
    public String changeTable(String sql) {
        return SHARD.get() == null ? sql : super.changeTable(sql);
    }
}
