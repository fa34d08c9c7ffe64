package dev.seckill.common.feed;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.sale.SaleTerms;
import org.jspecify.annotations.Nullable;

/** A sale as the catalogue had it at one version. */
public record SaleSnapshot(
        SaleRef ref,
        long version,
        OperatorState position,
        int stock,
        SaleTerms terms,
        @Nullable DrawCommitment draw,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable InCampaign campaign)
        implements FeedEntry {
    /** The stock of an ordinary voucher that has no limit. It is counted like any other, and never shown. */
    public static final int UNLIMITED = 2_000_000_000;

    static final String PREFIX = "sale:";

    /** The state that the operator has set. The clock and the stock decide the rest of the sale's state. */
    public enum OperatorState {
        ON,
        PAUSED,
        ENDED,
        /** The rehearsal or the draft has been removed. This state is needed because the feed cannot delete an entry. */
        PURGED;

        public boolean isFinal() {
            return this == ENDED || this == PURGED;
        }
    }

    /**
     * What a sale has from its campaign.
     *
     * @param rank sorts the campaign's sales in the order in which they were added
     */
    public record InCampaign(CampaignTerms terms, long rank) {}

    public @Nullable CampaignLimits campaignLimits() {
        return campaign == null ? null : campaign.terms().limits();
    }

    public static String nameOf(String saleId) {
        return PREFIX + saleId;
    }

    @Override
    public String name() {
        return nameOf(ref.id());
    }

    /** Returns a number of this sale's units as clients see it, which is null if the stock is unlimited. */
    public @Nullable Integer shown(int units) {
        return stock == UNLIMITED ? null : units;
    }

    public boolean awaitsDraw() {
        return draw != null && draw.seed() == null;
    }

    public DrawCommitment.@Nullable Beacon beacon() {
        return draw == null ? null : draw.beacon();
    }

    public SaleState stateAt(long epochMillis, boolean soldOut) {
        if (position.isFinal() || epochMillis >= terms.window().lastsUntilMillis()) {
            return SaleState.ENDED;
        }
        if (position == OperatorState.PAUSED) {
            return SaleState.PAUSED;
        }
        if (epochMillis < terms.window().startsAt().toEpochMilli()) {
            return SaleState.SCHEDULED;
        }
        return soldOut ? SaleState.SOLD_OUT : SaleState.OPEN;
    }
}
