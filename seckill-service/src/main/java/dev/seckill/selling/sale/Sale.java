package dev.seckill.selling.sale;

import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.SaleTerms;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;

/**
 * A sale in the catalogue, which is the desired state that the ledger and Redis are reconciled to.
 *
 * @param number the sale's sequence number, in order of creation
 * @param closed whether it has ended, its queue is empty, and its keys in Redis are deleted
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
        return snapshot.position() == SaleSnapshot.OperatorState.PURGED;
    }

    public boolean hasEndedAt(Instant now) {
        return snapshot.stateAt(now.toEpochMilli(), false) == SaleState.ENDED;
    }

    /** Returns whether any buyer can claim by now, or could. A draft has not started, unless it has ended. */
    public boolean hasStartedAt(Instant now) {
        return hasEndedAt(now)
                || (!terms().window().draft() && !terms().firstStart().isAfter(now));
    }

    public LedgerSale forLedger() {
        SaleTerms terms = terms();
        return new LedgerSale(
                ref(),
                snapshot.version(),
                terms.offer().productId(),
                terms.display().title(),
                snapshot.stock(),
                terms.pricing().currency(),
                terms.limits().onePerBuyer(),
                terms.limits().allowRebuy(),
                terms.payment().paymentWindowSeconds(),
                terms.payment().paymentGraceSeconds(),
                terms.payment().holdExpiry(),
                terms.payment().buyerRefunds(),
                terms.offer().kind() == Offer.Kind.VOUCHER,
                terms.display().shopId(),
                terms.window().validUntil(),
                isSwitchedOff(),
                terms.limits().waitlist(),
                snapshot.draw() == null ? null : seed,
                snapshot.awaitsDraw() ? terms.window().startsAt() : null,
                terms.shipping().shippingFee(),
                terms.shipping().needsDelivery(),
                terms.grouping().variant(),
                snapshot.campaignLimits(),
                terms.window().startsAt(),
                terms.window().draft() ? null : terms.firstStart());
    }

    /** Returns a random seed in hex. Every sale gets one, though only a draw uses it. */
    static String newSeed() {
        byte[] seed = new byte[SEED_BYTES];
        new SecureRandom().nextBytes(seed);
        return HexFormat.of().formatHex(seed);
    }
}
