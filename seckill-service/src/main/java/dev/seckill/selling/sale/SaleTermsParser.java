package dev.seckill.selling.sale;

import com.google.common.base.Strings;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import dev.seckill.common.sale.Access;
import dev.seckill.common.sale.Challenge;
import dev.seckill.common.sale.ClaimRate;
import dev.seckill.common.sale.Display;
import dev.seckill.common.sale.EarlyAccess;
import dev.seckill.common.sale.Grouping;
import dev.seckill.common.sale.Limits;
import dev.seckill.common.sale.Offer;
import dev.seckill.common.sale.PaymentTerms;
import dev.seckill.common.sale.Pricing;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.common.sale.Shipping;
import dev.seckill.common.sale.Window;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Reads and validates a sale's terms from an operator's request, with one method for each part. */
final class SaleTermsParser {
    private static final int SECONDS_MAX = (int) Duration.ofDays(30).toSeconds();
    private static final int RATE_MAX = 10_000_000;

    private static final int EARLY_STARTS_MAX = 10;
    private static final int REBUYS_MAX = 1000;

    private final JsonBody body;
    private final Offer offer;

    private SaleTermsParser(JsonBody body) {
        this.body = body;
        Offer.Kind kind = body.choice("kind", Offer.Kind.class).or(Offer.Kind.GOODS);
        Offer.Mode mode = body.choice("mode", Offer.Mode.class).or(Offer.Mode.FIRST_COME);
        boolean beacon = body.flag("beacon").or(false);
        require(!beacon || mode == Offer.Mode.DRAW, "beacon", "is only for the mode DRAW");
        this.offer = new Offer(body.text("productId", 128).required(), kind, mode, beacon ? true : null);
    }

    static SaleTerms parse(JsonBody body) {
        var parser = new SaleTermsParser(body);
        return new SaleTerms(
                parser.offer,
                parser.display(),
                parser.pricing(),
                parser.window(),
                parser.limits(),
                parser.payment(),
                parser.rate(),
                parser.shipping(),
                parser.grouping(),
                parser.access());
    }

    private Display display() {
        return new Display(
                body.text("title", 255).required(),
                body.text("subtitle", 255).value(),
                body.text("rules", 1024).value(),
                body.text("imageUrl", 1024).value(),
                body.text("shopId", 128).value());
    }

    private Pricing pricing() {
        var pricing = new Pricing(
                body.whole("price", 0, ClaimAccepted.PRICE_MAX).required(),
                body.whole("listPrice", 0, ClaimAccepted.PRICE_MAX).value(),
                body.whole("faceValue", 0, ClaimAccepted.PRICE_MAX).value(),
                body.currency("currency").required());
        require(isVoucher() || pricing.faceValue() == null, "faceValue", "is only for the kind VOUCHER");
        return pricing;
    }

    private Window window() {
        Instant entriesOpenAt = body.time("entriesOpenAt").value();
        Instant startsAt = body.time("startsAt").required();
        Instant endsAt =
                isVoucher() ? body.time("endsAt").value() : body.time("endsAt").required();
        Instant validUntil = body.time("validUntil").value();
        require(endsAt == null || endsAt.isAfter(startsAt), "endsAt", "must be after startsAt");
        require(isVoucher() || validUntil == null, "validUntil", "is only for the kind VOUCHER");
        require(validUntil == null || validUntil.isAfter(startsAt), "validUntil", "must be after startsAt");
        require(isDraw() || entriesOpenAt == null, "entriesOpenAt", "is only for the mode DRAW");
        require(entriesOpenAt == null || entriesOpenAt.isBefore(startsAt), "entriesOpenAt", "must be before startsAt");
        return new Window(
                entriesOpenAt, startsAt, endsAt, validUntil, body.flag("draft").or(false));
    }

    private Limits limits() {
        var limits = new Limits(
                body.flag("waitlist").or(false) || isDraw(),
                body.count("maxQuantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.flag("onePerBuyer").or(true),
                body.flag("allowRebuy").or(true),
                body.text("requiredScope", 128).value());
        require(
                limits.requiredScope() == null || limits.requiredScope().matches("[!-~]+"),
                "requiredScope",
                "must be one scope, in printable ASCII with no spaces");
        require(limits.onePerBuyer() || !limits.waitlist(), "onePerBuyer", "must be true in a draw or with a waitlist");
        return limits;
    }

    private PaymentTerms payment() {
        return new PaymentTerms(
                body.flag("buyerRefunds").or(isVoucher()),
                body.count("paymentWindowSeconds", 1, SECONDS_MAX).or(1800),
                body.count("paymentGraceSeconds", 0, SECONDS_MAX).or(60),
                body.flag("holdExpiry").or(false));
    }

    private ClaimRate rate() {
        int perSecond = body.count("maxClaimsPerSecond", 1, RATE_MAX).or(10_000);
        return new ClaimRate(perSecond, body.count("burst", 1, RATE_MAX).or(perSecond));
    }

    private Shipping shipping() {
        var shipping = Shipping.of(
                body.whole("shippingFee", 0, ClaimAccepted.PRICE_MAX).or(0L),
                body.flag("needsDelivery").or(false));
        require(!isVoucher() || shipping.shippingFee() == null, "shippingFee", "is only for the kind GOODS");
        require(!isVoucher() || shipping.needsDelivery() == null, "needsDelivery", "is only for the kind GOODS");
        return shipping;
    }

    private Grouping grouping() {
        return new Grouping(
                body.text("campaignId", 64).value(),
                Strings.emptyToNull(body.text("variant", 128).value()));
    }

    private Access access() {
        List<EarlyAccess> early = body.list(
                        "earlyAccess",
                        EARLY_STARTS_MAX,
                        (items, index) -> earlyAccess(items.object(index).required()))
                .or(List.of());
        require(
                early.isEmpty() || !isDraw(),
                "earlyAccess",
                "is not for the mode DRAW, in which being early does not help");
        require(
                early.stream().map(EarlyAccess::scope).distinct().count() == early.size(),
                "earlyAccess",
                "must name each scope once");
        Integer maxRebuys = body.count("maxRebuys", 0, REBUYS_MAX).value();
        require(maxRebuys == null || limits().onePerBuyer(), "maxRebuys", "is only for a sale with onePerBuyer");
        Challenge challenge = body.choice("challenge", Challenge.class).or(Challenge.NONE);
        return new Access(early.isEmpty() ? null : early, maxRebuys, challenge == Challenge.NONE ? null : challenge);
    }

    private EarlyAccess earlyAccess(JsonBody item) {
        JsonBody.Field<String> scope = item.text("scope", 128);
        JsonBody.Field<Instant> start = item.time("startsAt");
        item.refuseOtherFields();
        // The semicolon separates the scopes in a cell of a campaign's file.
        require(
                scope.required().matches("[!-~&&[^;]]+"),
                scope.name(),
                "must be one scope, in printable ASCII with no spaces or semicolons");
        require(start.required().isBefore(window().startsAt()), start.name(), "must be before the sale's own startsAt");
        return new EarlyAccess(scope.required(), start.required());
    }

    private boolean isVoucher() {
        return offer.kind() == Offer.Kind.VOUCHER;
    }

    private boolean isDraw() {
        return offer.mode() == Offer.Mode.DRAW;
    }

    private static void require(boolean holds, String field, String complaint) {
        if (!holds) {
            throw Problem.invalid(field, complaint).toException();
        }
    }
}
