package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/** Everything that the operator says about a sale, apart from its stock. In JSON, the fields of all the parts form one flat object. */
public record SaleTerms(
        @JsonUnwrapped Offer offer,
        @JsonUnwrapped Display display,
        @JsonUnwrapped Pricing pricing,
        @JsonUnwrapped Window window,
        @JsonUnwrapped Limits limits,
        @JsonUnwrapped PaymentTerms payment,
        @JsonUnwrapped ClaimRate rate,
        @JsonUnwrapped Shipping shipping,
        @JsonUnwrapped Grouping grouping,
        @JsonUnwrapped Access access) {

    /** A first-come sale's waitlist opens with the sale. A draw that names no time takes entries at once. */
    public long entriesOpenAtMillis() {
        if (offer.mode() == Offer.Mode.FIRST_COME) {
            return window.startsAt().toEpochMilli();
        }
        return window.entriesOpenAt() == null ? 0 : window.entriesOpenAt().toEpochMilli();
    }

    /** Returns the same terms, published and at another time. */
    public SaleTerms rehearsedAt(Instant start) {
        Access moved = access.movedBy(Duration.between(window.startsAt(), start));
        return new SaleTerms(
                offer, display, pricing, window.movedTo(start), limits, payment, rate, shipping, grouping, moved);
    }

    public SaleTerms published() {
        var shown = new Window(window.entriesOpenAt(), window.startsAt(), window.endsAt(), window.validUntil(), false);
        return new SaleTerms(offer, display, pricing, shown, limits, payment, rate, shipping, grouping, access);
    }

    /** Returns when the first buyers may claim, who are those with the earliest access. */
    public Instant firstStart() {
        Instant first = window.startsAt();
        for (EarlyAccess early : access.earlyStarts()) {
            first = Comparators.min(first, early.startsAt());
        }
        return first;
    }
}
