package dev.seckill.selling.sale;

import com.google.common.hash.Hashing;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleTerms;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.JsonBody;
import java.time.Duration;

/** A new sale as the operator asked for it, checked and with its defaults filled in. */
public record SaleRequest(SaleTerms terms, int stock, int buckets) {
    private static final int SECONDS_MAX = (int) Duration.ofDays(30).toSeconds();
    private static final int RATE_MAX = 10_000_000;

    public static SaleRequest from(JsonBody body) {
        SaleTerms terms = termsIn(body);
        JsonBody.Field<Integer> stock = body.count("stock", 1, Sale.STOCK_MAX);
        var request = new SaleRequest(
                terms,
                terms.kind() == SaleTerms.Kind.VOUCHER ? stock.or(SaleSnapshot.UNLIMITED) : stock.required(),
                body.count("buckets", 1, SaleRef.BUCKETS_MAX).or(8));
        body.refuseOtherFields();
        return request;
    }

    static SaleTerms termsIn(JsonBody body) {
        SaleTerms.Kind kind = body.choice("kind", SaleTerms.Kind.class).or(SaleTerms.Kind.GOODS);
        boolean voucher = kind == SaleTerms.Kind.VOUCHER;
        SaleTerms.Mode mode = body.choice("mode", SaleTerms.Mode.class).or(SaleTerms.Mode.FIRST_COME);
        boolean draw = mode == SaleTerms.Mode.DRAW;
        int rate = body.count("maxClaimsPerSecond", 1, RATE_MAX).or(10_000);
        var terms = new SaleTerms(
                body.text("productId", 128).required(),
                kind,
                mode,
                body.text("title", 255).required(),
                body.text("subtitle", 255).value(),
                body.text("rules", 1024).value(),
                body.text("imageUrl", 1024).value(),
                body.text("shopId", 128).value(),
                body.whole("price", 0, ClaimAccepted.PRICE_MAX).required(),
                body.whole("listPrice", 0, ClaimAccepted.PRICE_MAX).value(),
                body.whole("faceValue", 0, ClaimAccepted.PRICE_MAX).value(),
                body.currency("currency").required(),
                body.time("entriesOpenAt").value(),
                body.time("startsAt").required(),
                voucher ? body.time("endsAt").value() : body.time("endsAt").required(),
                body.time("validUntil").value(),
                body.flag("draft").or(false),
                body.flag("waitlist").or(false) || draw,
                body.count("maxQuantity", 1, ClaimAccepted.QUANTITY_MAX).or(1),
                body.flag("onePerBuyer").or(true),
                body.flag("allowRebuy").or(true),
                body.text("requiredScope", 128).value(),
                body.flag("buyerRefunds").or(voucher),
                body.count("paymentWindowSeconds", 1, SECONDS_MAX).or(1800),
                body.count("paymentGraceSeconds", 0, SECONDS_MAX).or(60),
                body.flag("holdExpiry").or(false),
                rate,
                body.count("burst", 1, RATE_MAX).or(rate));
        require(terms.endsAt() == null || terms.endsAt().isAfter(terms.startsAt()), "endsAt", "must be after startsAt");
        require(voucher || terms.faceValue() == null, "faceValue", "is only for the kind VOUCHER");
        require(voucher || terms.validUntil() == null, "validUntil", "is only for the kind VOUCHER");
        require(
                terms.validUntil() == null || terms.validUntil().isAfter(terms.startsAt()),
                "validUntil",
                "must be after startsAt");
        require(
                terms.requiredScope() == null || terms.requiredScope().matches("[!-~]+"),
                "requiredScope",
                "must be one scope, in printable ASCII with no spaces");
        require(draw || terms.entriesOpenAt() == null, "entriesOpenAt", "is only for the mode DRAW");
        require(
                terms.entriesOpenAt() == null || terms.entriesOpenAt().isBefore(terms.startsAt()),
                "entriesOpenAt",
                "must be before startsAt");
        require(terms.onePerBuyer() || !terms.waitlist(), "onePerBuyer", "must be true in a draw or with a waitlist");
        return terms;
    }

    /** The same for two bodies that ask for the same sale, however they spell it. */
    String digest() {
        return Hashing.sha256().hashBytes(Json.bytes(this)).toString();
    }

    private static void require(boolean holds, String field, String complaint) {
        if (!holds) {
            throw Problem.invalid(field, complaint).raise();
        }
    }
}
