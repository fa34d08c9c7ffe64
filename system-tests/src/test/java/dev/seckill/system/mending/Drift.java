package dev.seckill.system.mending;

import dev.seckill.loadtest.client.Lane;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StoredState;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.Map;

/** The ways in which Redis can come to disagree with the ledger, planted in a sale of two buckets. */
enum Drift {
    UNITS_KEY_MISSING,
    HOLDS_KEY_MISSING,
    ALL_KEYS_MISSING,
    UNITS_INVENTED,
    UNITS_LOST,
    CLAIM_REJECTED,
    WRONG_HOLDER_WITH_RIGHT_TOTALS,
    MORE_RECEIVED_THAN_SENT,
    LEFT_FENCED,
    LEFT_LOADED,
    ON_ANOTHER_EPOCH;

    void plant(StoredState state, Sale sale, String holderId, String orderId) {
        RedisCommands<String, String> redis = state.commands();
        int home = StoredState.homeBucket(holderId, 2);
        String bucket = state.bucket(sale, home);
        String holds = bucket + ":holds";
        String epoch = redis.hget(bucket, "epoch");
        String hold = redis.hget(holds, holderId);
        String[] everyKey = state.keysOf(Lane.REAL, sale).toArray(String[]::new);
        state.atomically(() -> {
            switch (this) {
                case UNITS_KEY_MISSING -> redis.del(bucket);
                case HOLDS_KEY_MISSING -> redis.del(holds);
                case ALL_KEYS_MISSING -> redis.del(everyKey);
                case UNITS_INVENTED -> redis.hincrby(bucket, "available", 3);
                case UNITS_LOST -> redis.hincrby(bucket, "available", -1);
                case CLAIM_REJECTED -> {
                    // A second claim of the holder, which leaves the totals and the holders as the ledger has them.
                    redis.hincrby(bucket, "accepted", 1);
                    redis.xadd(
                            bucket.substring(0, bucket.indexOf("sale:")) + "outbox",
                            Map.of(
                                    "sale",
                                    sale.id(),
                                    "buyer",
                                    holderId,
                                    "order",
                                    orderId.substring(0, 20) + "000000000000",
                                    "quantity",
                                    "1",
                                    "price",
                                    "1",
                                    "reference",
                                    "",
                                    "epoch",
                                    epoch));
                }
                case WRONG_HOLDER_WITH_RIGHT_TOTALS -> {
                    redis.hdel(holds, holderId);
                    redis.hset(holds, "somebody-else", hold);
                }
                case MORE_RECEIVED_THAN_SENT -> redis.hincrby(bucket, "received:" + (1 - home), 2);
                case LEFT_FENCED -> redis.hset(bucket, "phase", "fenced");
                case LEFT_LOADED -> redis.hset(bucket, "phase", "loaded");
                case ON_ANOTHER_EPOCH -> redis.hincrby(bucket, "epoch", 5);
            }
        });
        if (this == CLAIM_REJECTED) {
            sale.awaitStatus(orderId.substring(0, 20) + "000000000000", "REJECTED");
        }
    }
}
