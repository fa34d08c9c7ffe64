package dev.seckill.loadtest.baseline.shop;

import dev.seckill.loadtest.baseline.Answer;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.SQLException;

/**
 * Takes a unit in Redis, and then inserts the order. No MySQL row is contended, so commits share their flushes. A crash
 * between the two steps strands the unit.
 */
record RedisStockStrategy(RedisStock redisStock, RedisCommands<String, String> redis, ShopDatabase database)
        implements SellingStrategy {
    @Override
    public void open(String saleId, int stock) {
        redisStock.add(key(saleId), stock);
    }

    @Override
    public Answer sell(Purchase purchase) throws SQLException, InterruptedException {
        Answer answer = redisStock.take(key(purchase.saleId()));
        if (answer != Answer.ACCEPTED) {
            return answer;
        }
        try {
            return database.use(sql -> {
                sql.insertOrder(purchase);
                return answer;
            });
        } catch (SQLException e) {
            redisStock.add(key(purchase.saleId()), 1);
            throw e;
        }
    }

    @Override
    public void close(String saleId) {
        redis.unlink(key(saleId));
    }

    private static String key(String saleId) {
        return "baseline:units:" + saleId;
    }
}
