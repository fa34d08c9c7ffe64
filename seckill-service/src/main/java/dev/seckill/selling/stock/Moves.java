package dev.seckill.selling.stock;

import static java.util.Comparator.comparingLong;

import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.redis.Script;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Brings units to the bucket that needs them. A crash between a move's two halves loses nothing. */
@Component
public class Moves {
    private final Redis redis;
    private final Buckets buckets;

    Moves(Redis redis, Buckets buckets) {
        this.redis = redis;
        this.buckets = buckets;
    }

    /** Tries to have that many units in the bucket. Others may be quicker, so the caller looks again afterwards. */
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
            // Half of what the giver has, so that the next buyers here need not borrow too.
            long wanted = Math.max(missing, giver.available() / 2);
            long sent = redis.await(buckets.<Long>send(
                    BucketKeys.of(stock.sale(), giver.index()), Script.GIVE, List.of(stock.epoch(), index, wanted)));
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
                Script.RECEIVE,
                List.of(stock.epoch(), giver.index(), sent));
    }
}
