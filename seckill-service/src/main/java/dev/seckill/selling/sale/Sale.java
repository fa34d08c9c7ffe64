package dev.seckill.selling.sale;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerSale;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;

/**
 * A sale's row in the catalogue: the state that the ledger and Redis are brought to.
 *
 * @param number counts the sales in the order they were made
 * @param closed it has ended, its queue is empty, and its keys in Redis are gone
 */
public record Sale(SaleSnapshot snapshot, long number, boolean closed, Instant createdAt, String seed) {
    public static final int STOCK_MAX = 10_000_000;

    private static final int SEED_BYTES = 32;

    public SaleRef ref() {
        return snapshot.ref();
    }

    public SaleTerms terms() {
        return snapshot.terms();
    }

    public boolean isSwitchedOff() {
        return snapshot.position().isFinal();
    }

    public boolean isPurged() {
        return snapshot.position() == SaleSnapshot.Switch.PURGED;
    }

    public boolean hasEnded() {
        return snapshot.stateAt(System.currentTimeMillis(), false) == SaleState.ENDED;
    }

    public LedgerSale forLedger() {
        SaleTerms terms = terms();
        return new LedgerSale(
                ref(),
                snapshot.version(),
                terms.productId(),
                snapshot.stock(),
                terms.currency(),
                terms.onePerBuyer(),
                terms.allowRebuy(),
                terms.paymentWindowSeconds(),
                terms.paymentGraceSeconds(),
                terms.holdExpiry(),
                terms.buyerRefunds(),
                terms.kind() == SaleTerms.Kind.VOUCHER,
                terms.shopId(),
                terms.validUntil(),
                isSwitchedOff(),
                terms.waitlist(),
                snapshot.draw() == null ? null : seed,
                snapshot.awaitsDraw() ? terms.startsAt() : null);
    }

    /** In hex. Every sale gets one, though only a draw uses it. */
    static String newSeed() {
        byte[] seed = new byte[SEED_BYTES];
        new SecureRandom().nextBytes(seed);
        return HexFormat.of().formatHex(seed);
    }
}
