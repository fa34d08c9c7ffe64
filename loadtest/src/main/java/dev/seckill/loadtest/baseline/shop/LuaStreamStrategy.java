package dev.seckill.loadtest.baseline.shop;

import static java.util.Objects.requireNonNull;

import dev.seckill.loadtest.baseline.Answer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** A Lua script grants the unit and queues the order in a stream. A consumer writes one order per transaction. */
final class LuaStreamStrategy implements SellingStrategy {
    private static final int READ_BATCH = 100;
    private static final Duration READ_WAIT = Duration.ofMillis(200);
    private static final String GRANT = """
            local units, buyers, orders, buyer_id, order_id = KEYS[1], KEYS[2], KEYS[3], ARGV[1], ARGV[2]
            if redis.call('SISMEMBER', buyers, buyer_id) == 1 then return 'ALREADY_PURCHASED' end
            if tonumber(redis.call('GET', units) or 0) < 1 then return 'SOLD_OUT' end
            redis.call('DECR', units)
            redis.call('SADD', buyers, buyer_id)
            redis.call('XADD', orders, '*', 'buyer', buyer_id, 'order', order_id)
            return 'ACCEPTED'""";

    private final RedisClient client;
    private final RedisCommands<String, String> redis;
    private final ShopDatabase database;
    private final String grantDigest;
    private final Set<String> openSales = ConcurrentHashMap.newKeySet();

    LuaStreamStrategy(RedisClient client, RedisCommands<String, String> redis, ShopDatabase database) {
        this.client = client;
        this.redis = redis;
        this.database = database;
        this.grantDigest = redis.scriptLoad(GRANT);
    }

    @Override
    public void open(String saleId, int stock) {
        redis.incrby(key("units", saleId), stock);
        openSales.add(saleId);
        Thread.ofPlatform().daemon().start(() -> consume(saleId));
    }

    @Override
    public Answer sell(Purchase purchase) {
        String answer = redis.evalsha(
                grantDigest, ScriptOutputType.VALUE, keys(purchase.saleId()), purchase.buyerId(), purchase.orderId());
        return Answer.valueOf(answer);
    }

    /** Drops the orders still queued, so that they do not slow whatever is measured next. */
    @Override
    public void close(String saleId) {
        openSales.remove(saleId);
        redis.unlink(keys(saleId));
    }

    @SuppressWarnings("unchecked") // Lettuce takes the streams as generic varargs.
    private void consume(String saleId) {
        try (var connection = client.connect()) {
            String lastId = "0";
            while (openSales.contains(saleId)) {
                var from = XReadArgs.StreamOffset.from(key("orders", saleId), lastId);
                for (var entry : connection
                        .sync()
                        .xread(XReadArgs.Builder.block(READ_WAIT).count(READ_BATCH), from)) {
                    Map<String, String> fields = entry.getBody();
                    store(new Purchase(
                            saleId, requireNonNull(fields.get("buyer")), requireNonNull(fields.get("order"))));
                    lastId = entry.getId();
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The orders of " + saleId + " cannot be stored", e);
        }
    }

    private void store(Purchase purchase) throws SQLException {
        database.use(sql -> sql.inTransaction(transaction -> {
            transaction.insertOrder(purchase);
            return transaction.takeUnitIfAny(purchase.saleId()) ? Answer.ACCEPTED : Answer.SOLD_OUT;
        }));
    }

    private static String[] keys(String saleId) {
        return new String[] {key("units", saleId), key("buyers", saleId), key("orders", saleId)};
    }

    private static String key(String what, String saleId) {
        return "baseline:" + what + ":" + saleId;
    }
}
