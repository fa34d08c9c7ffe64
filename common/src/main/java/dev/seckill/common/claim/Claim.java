package dev.seckill.common.claim;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.trace.Tracing;
import io.opentelemetry.api.trace.Span;
import org.jspecify.annotations.Nullable;

/**
 * What a buyer asks for.
 *
 * @param reference empty if there is none
 * @param maxPrice the highest unit price that the buyer accepts, or null for any
 * @param earlyScope the scope of the buyer's token that gives them the earliest access to the sale, if any does
 * @param trace the {@code traceparent} of a sampled claim
 */
public record Claim(
        Claimant claimant,
        int quantity,
        String reference,
        @Nullable Long maxPrice,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String earlyScope,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String trace) {

    public Claim(
            Claimant claimant, int quantity, String reference, @Nullable Long maxPrice, @Nullable String earlyScope) {
        this(claimant, quantity, reference, maxPrice, earlyScope, null);
    }

    public static Claim from(Claimant claimant, @Nullable String earlyScope, byte[] json) {
        if (json.length == 0) {
            return new Claim(claimant, 1, "", null, earlyScope);
        }
        JsonBody body = JsonBody.parse(json);
        var claim = new Claim(
                claimant,
                body.count("quantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.text("reference", ClaimAccepted.TEXT_MAX).or(""),
                body.whole("maxPrice", 0, ClaimAccepted.PRICE_MAX).value(),
                earlyScope);
        body.refuseOtherFields();
        return claim;
    }

    public String buyerId() {
        return claimant.buyerId();
    }

    /** Returns the claim as a child of the span, or as it is if that is not sampled. */
    public Claim tracedBy(Span span) {
        return span.isRecording()
                ? new Claim(claimant, quantity, reference, maxPrice, earlyScope, Tracing.traceparentOf(span))
                : this;
    }
}
