package dev.seckill.selling.stock;

import static java.util.Comparator.comparingLong;

import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Service;

/** Transfers units to the bucket that needs them. A crash between sending and receiving loses no units. */
@Service
public class StockTransferService {
    private final RedisExecutor redis;
    private final BucketRepository buckets;

    StockTransferService(RedisExecutor redis, BucketRepository buckets) {
        this.redis = redis;
        this.buckets = buckets;
    }

    /**
     * Tries to bring the bucket up to that many units. Other claims may take them first, so the caller must check
     * again.
     */
    public void gather(Stock stock, int index, long units) {
        finishHalfDone(stock);
        Bucket taker = stock.buckets().get(index);
        long missing = units - taker.available();
        List<Bucket> richestFirst = stock.buckets().stream()
                .filter(giver -> giver.index() != index && giver.available() > 0)
                .sorted(comparingLong(Bucket::available).reversed())
                .toList();
        for (Bucket giver : richestFirst) {
            if (missing <= 0) {
                return;
            }
            // Ask for at least half of the giver's units, so that the next buyers in this bucket need not borrow too.
            long wanted = Math.max(missing, giver.available() / 2);
            long sent = redis.await(buckets.send(
                    BucketKeys.of(stock.sale(), giver.index()),
                    LuaScripts.GIVE,
                    List.of(stock.epoch(), index, wanted)));
            redis.await(receive(stock, giver, taker, sent));
            missing -= Math.min(wanted, giver.available());
        }
    }

    public void finishHalfDone(Stock stock) {
        redis.forEach(
                stock.halfDoneMoves(),
                move -> receive(stock, move.giver(), move.taker(), move.giver().sentTo(move.taker())));
    }

    private CompletableFuture<Long> receive(Stock stock, Bucket giver, Bucket taker, long sent) {
        return buckets.send(
                BucketKeys.of(stock.sale(), taker.index()),
                LuaScripts.RECEIVE,
                List.of(stock.epoch(), giver.index(), sent));
    }
}
