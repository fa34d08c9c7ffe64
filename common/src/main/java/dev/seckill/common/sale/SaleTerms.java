package dev.seckill.common.sale;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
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
        @JsonUnwrapped Shipping shipping) {

    /** A first-come sale's waitlist opens with the sale. A draw that names no time takes entries at once. */
    public long entriesOpenAtMillis() {
        if (offer.mode() == Offer.Mode.FIRST_COME) {
            return window.startsAt().toEpochMilli();
        }
        return window.entriesOpenAt() == null ? 0 : window.entriesOpenAt().toEpochMilli();
    }

    /** Returns the same terms, published and at another time. */
    public SaleTerms rehearsedAt(Instant start) {
        return new SaleTerms(offer, display, pricing, window.movedTo(start), limits, payment, rate, shipping);
    }
}
