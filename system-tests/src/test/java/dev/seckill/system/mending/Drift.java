package dev.seckill.system.mending;

import dev.seckill.loadtest.client.Lane;
import dev.seckill.system.support.RedisState;
import dev.seckill.system.support.Sale;
import io.lettuce.core.api.sync.RedisCommands;

/** The ways in which Redis can come to disagree with the ledger, planted in a sale of two buckets. */
enum Drift {
    UNITS_KEY_MISSING,
    HOLDS_KEY_MISSING,
    ALL_KEYS_MISSING,
    UNITS_INVENTED,
    UNITS_LOST,
    ANOTHER_STOCK,
    CLAIM_NEVER_ARRIVED,
    CLAIM_REJECTED,
    WRONG_HOLDER_WITH_RIGHT_TOTALS,
    MORE_RECEIVED_THAN_SENT,
    LEFT_FENCED,
    LEFT_LOADED,
    ON_ANOTHER_EPOCH;

    void plant(RedisState state, Sale sale, String holderId, String orderId) {
        RedisCommands<String, String> redis = state.commands();
        int home = RedisState.homeBucket(holderId, 2);
        String bucket = state.bucket(sale, home);
        String holds = bucket + ":holds";
        String epoch = redis.hget(bucket, "epoch");
        String hold = redis.hget(holds, holderId);
        String strayOrderId = Sale.unusedIdLike(orderId);
        String[] everyKey = state.keysOf(Lane.REAL, sale).toArray(String[]::new);
        state.atomically(() -> {
            switch (this) {
                case UNITS_KEY_MISSING -> redis.del(bucket);
                case HOLDS_KEY_MISSING -> redis.del(holds);
                case ALL_KEYS_MISSING -> redis.del(everyKey);
                case UNITS_INVENTED -> redis.hincrby(bucket, "available", 3);
                case UNITS_LOST -> redis.hincrby(bucket, "available", -1);
                case ANOTHER_STOCK -> {
                    redis.hincrby(bucket, "share", 3);
                    redis.hincrby(bucket, "available", 3);
                }
                case CLAIM_NEVER_ARRIVED -> {
                    redis.hset(holds, "somebody-else", "live|" + strayOrderId + "|1");
                    redis.hincrby(bucket, "available", -1);
                    redis.hincrby(bucket, "taken", 1);
                    redis.hincrby(bucket, "accepted", 1);
                }
                case CLAIM_REJECTED -> {
                    // A second claim of the holder, which leaves the totals and the holders as the ledger has them.
                    redis.hincrby(bucket, "accepted", 1);
                    String claim = """
                            {"version": 1, "orderId": "%s", "saleId": "%s", "buyerId": "%s",
                             "quantity": 1, "price": 1, "epoch": %s}""".formatted(strayOrderId, sale.id(), holderId, epoch);
                    redis.xadd(
                            bucket.substring(0, bucket.indexOf("sale:")) + "outbox",
                            "order",
                            strayOrderId,
                            "message",
                            claim);
                }
                case WRONG_HOLDER_WITH_RIGHT_TOTALS -> {
                    redis.hdel(holds, holderId);
                    redis.hset(holds, "somebody-else", hold);
                }
                case MORE_RECEIVED_THAN_SENT -> {
                    redis.hincrby(bucket, "received:" + (1 - home), 2);
                    redis.hincrby(bucket, "available", 2);
                }
                case LEFT_FENCED -> redis.hset(bucket, "phase", "fenced");
                case LEFT_LOADED -> redis.hset(bucket, "phase", "loaded");
                case ON_ANOTHER_EPOCH -> redis.hincrby(bucket, "epoch", 5);
            }
        });
        if (this == CLAIM_REJECTED) {
            sale.awaitStatus(strayOrderId, "REJECTED");
        }
    }
}
