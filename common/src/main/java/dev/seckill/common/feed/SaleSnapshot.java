package dev.seckill.common.feed;

import dev.seckill.common.id.SaleRef;
import org.jspecify.annotations.Nullable;

/** A sale as the catalogue had it at one version. */
public record SaleSnapshot(
        SaleRef ref,
        long version,
        Switch position,
        int stock,
        SaleTerms terms,
        @Nullable Draw draw) implements FeedEntry {
    /** The stock of an ordinary voucher that has no limit. It is counted like any other, and never shown. */
    public static final int UNLIMITED = 2_000_000_000;

    static final String PREFIX = "sale:";

    /** Where the operator has put the sale. The clock and the stock decide the rest of its state. */
    public enum Switch {
        ON,
        PAUSED,
        ENDED,
        /** A rehearsal that is gone. The feed has no other way to take an entry back. */
        PURGED;

        public boolean isFinal() {
            return this == ENDED || this == PURGED;
        }
    }

    public static String nameOf(String saleId) {
        return PREFIX + saleId;
    }

    @Override
    public String name() {
        return nameOf(ref.id());
    }

    /** A number of this sale's units as clients see it: none if the stock has no limit. */
    public @Nullable Integer shown(int units) {
        return stock == UNLIMITED ? null : units;
    }

    public boolean awaitsDraw() {
        return draw != null && draw.seed() == null;
    }

    public @Nullable String seedHash() {
        return draw == null ? null : draw.seedHash();
    }

    public @Nullable String shownSeed() {
        return draw == null ? null : draw.seed();
    }

    public SaleState stateAt(long epochMillis, boolean soldOut) {
        if (position.isFinal() || epochMillis >= terms.lastsUntilMillis()) {
            return SaleState.ENDED;
        }
        if (position == Switch.PAUSED) {
            return SaleState.PAUSED;
        }
        if (epochMillis < terms.startsAt().toEpochMilli()) {
            return SaleState.SCHEDULED;
        }
        return soldOut ? SaleState.SOLD_OUT : SaleState.OPEN;
    }
}
