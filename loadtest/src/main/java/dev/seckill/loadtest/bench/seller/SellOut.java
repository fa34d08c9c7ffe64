package dev.seckill.loadtest.bench.seller;

import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.generator.engine.Outcomes;
import java.time.Duration;

/** Five buyers race for each unit of a new sale, and then its orders are counted in MySQL. */
public record SellOut(String saleId, int stock, long accepted, long stored) {
    private static final int BUYERS_PER_UNIT = 5;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    public static SellOut run(Seller seller, LoadDriver buyers, int stock) {
        String saleId = seller.open(stock);
        long accepted = buyers.claimOnceEach(seller.endpoint(), saleId, buyers.signIn(stock * BUYERS_PER_UNIT), TIMEOUT)
                .count(Outcomes.ACCEPTED);
        // A buyer who was told to try again may have got a unit too.
        Await.until(TIMEOUT, () -> seller.unitsStored(saleId) >= Math.max(accepted, stock));
        return new SellOut(saleId, stock, accepted, seller.unitsStored(saleId));
    }

    /** A unit that was promised twice is oversold, whether or not both orders were written. */
    public long oversold() {
        return Math.max(0, Math.max(accepted, stored) - stock);
    }

    public long unsold() {
        return Math.max(0, stock - stored);
    }
}
