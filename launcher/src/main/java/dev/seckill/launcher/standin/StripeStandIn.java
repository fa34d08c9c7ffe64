package dev.seckill.launcher.standin;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for Stripe's Checkout Sessions, PaymentIntents, refunds, disputes and events. */
final class StripeStandIn extends StandIn {

    private static final String SESSION = "cs_test_";
    private static final String PRICE = "line_items[0][price_data]";
    private static final int CALLS_PER_SECOND_MAX = 25;
    private static final Set<String> NO_DECIMALS = Set.of(
            "bif", "clp", "djf", "gnf", "jpy", "kmf", "krw", "mga", "pyg", "rwf", "vnd", "vuv", "xaf", "xof", "xpf");
    private static final Set<String> THREE_DECIMALS = Set.of("bhd", "jod", "kwd", "omr", "tnd");
    private static final Map<String, Integer> MINIMUMS = Map.of("usd", 50, "eur", 50, "gbp", 30, "jpy", 50);

    private final Map<String, Integer> callsThisSecond = new HashMap<>();
    private long second;

    StripeStandIn(Shared shared) {
        super("stripe", shared);
    }

    @Override
    String subjectOf(Call call) {
        Matcher inPath =
                Pattern.compile("/(?:" + SESSION + "(\\w+)|((?:pi|re)_\\w+))").matcher(call.path());
        return inPath.find()
                ? Objects.requireNonNullElse(inPath.group(1), inPath.group(2))
                : call.form().getOrDefault("payment_intent", call.header("Idempotency-Key"));
    }

    @Override
    Answer answer(Call call) {
        if (!call.header("Authorization").equals("Bearer " + shared.keys().stripeKey())) {
            return error(401, "invalid_request_error", "Invalid API Key provided.");
        }
        String endpoint = call.method() + " "
                + call.path().replaceFirst("/stripe/v1/", "").replaceAll("\\b(cs|pi|re)_\\w+", "ID");
        if (isOverLimit(endpoint)) {
            return failure(call, true);
        }
        String subject = subjectOf(call);
        if (endpoint.equals("POST checkout/sessions")) {
            return createSession(subject, call.form());
        }
        return find(subject)
                .map(trade -> switch (endpoint) {
                    case "GET checkout/sessions/ID" -> Answer.json(200, session(trade));
                    case "POST checkout/sessions/ID/expire" ->
                        trade.isPayable() && !close(trade).isPaid()
                                ? Answer.json(200, session(trade.with(Trade.Status.CLOSED)))
                                : invalid("Only Checkout Sessions with a status of open can be expired.");
                    case "GET payment_intents/ID" -> Answer.json(200, intent(trade));
                    case "POST refunds" -> createRefund(trade, call);
                    case "GET refunds/ID" ->
                        Answer.json(200, refundJson(trade, trade.refund(subject).orElseThrow()));
                    case "GET refunds" ->
                        Answer.json(
                                200,
                                Map.of(
                                        "object",
                                        "list",
                                        "has_more",
                                        false,
                                        "data",
                                        trade.refunds().stream()
                                                .map(refund -> refundJson(trade, refund))
                                                .toList()));
                    default -> error(404, "invalid_request_error", "Unrecognized request URL.");
                })
                .orElseGet(() -> error(404, "invalid_request_error", "No such object."));
    }

    @Override
    Answer failure(Call call, boolean isRateLimit) {
        return isRateLimit
                ? error(429, "invalid_request_error", "Request rate limit exceeded.")
                : error(503, "api_error", "Something went wrong on Stripe's end.");
    }

    @Override
    Notice paymentNotice(Trade trade) {
        return event("checkout.session.completed", session(trade), Objects.requireNonNull(trade.paidAt()));
    }

    @Override
    Notice refundNotice(Trade trade, Trade.Refund refund) {
        return event(
                refund.status() == Trade.RefundStatus.FAILED ? "refund.failed" : "refund.updated",
                refundJson(trade, refund),
                Instant.now());
    }

    @Override
    boolean announces(Trade.RefundStatus status) {
        return true;
    }

    @Override
    String newRefundId() {
        return "re_" + Crypto.randomDigits(24);
    }

    @Override
    String priceOf(Trade trade) {
        return major(trade, trade.terms().amount());
    }

    @Override
    Answer statement(List<Trade> paid) {
        var csv = new StringBuilder(
                "balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id,payment_intent_id\n");
        for (Trade trade : paid) {
            csv.append(row(
                    trade,
                    Objects.requireNonNull(trade.paidAt()),
                    trade.terms().amount(),
                    trade.fee(),
                    "charge",
                    trade.paymentId().replace("pi_", "ch_")));
            for (Trade.Refund refund : trade.refunds()) {
                csv.append(row(trade, refund.createdAt(), -refund.amount(), 0, "refund", refund.id()));
                if (refund.status() == Trade.RefundStatus.FAILED) {
                    csv.append(row(trade, refund.createdAt(), refund.amount(), 0, "refund_failure", refund.id()));
                }
            }
        }
        return Answer.of(200, "text/csv", csv.toString());
    }

    /** The status is one of Stripe's, such as needs_response, won or lost. */
    void dispute(Trade trade, String status) {
        ObjectNode dispute = object().put("id", trade.paymentId().replace("pi_", "du_"))
                .put("object", "dispute")
                .put("amount", trade.terms().amount())
                .put("currency", trade.terms().currency())
                .put("payment_intent", trade.paymentId())
                .put("status", status);
        announce(
                trade,
                () -> event(
                        status.equals("needs_response") ? "charge.dispute.created" : "charge.dispute.closed",
                        dispute,
                        Instant.now()));
    }

    private Answer createSession(String idempotencyKey, Map<String, String> form) {
        Optional<Trade> earlier = find(idempotencyKey);
        if (earlier.isPresent()) {
            return earlier.get().terms().request().equals(form)
                    ? replayed(session(earlier.get()))
                    : changedParameters();
        }
        long amount = Long.parseLong(form.getOrDefault(PRICE + "[unit_amount]", "0"));
        String currency = form.getOrDefault(PRICE + "[currency]", "");
        Instant expiresAt = Instant.ofEpochSecond(Long.parseLong(form.getOrDefault("expires_at", "0")));
        Duration lifetime = Duration.between(Instant.now(), expiresAt);
        if (lifetime.toMinutes() < 30 || lifetime.toHours() >= 24) {
            return invalid(
                    "The expires_at timestamp must be between 30 minutes and 24 hours from Checkout Session creation.");
        }
        if (amount < MINIMUMS.getOrDefault(currency, 1) || (THREE_DECIMALS.contains(currency) && amount % 10 != 0)) {
            return invalid("The Checkout Session's total amount is too small, or has too many digits.");
        }
        var terms = new Trade.Terms(
                name(),
                idempotencyKey,
                amount,
                currency,
                form.getOrDefault(PRICE + "[product_data][name]", ""),
                expiresAt,
                "",
                form.getOrDefault("success_url", ""),
                form);
        return Answer.json(
                200,
                session(shared.book()
                        .save(new Trade(terms, "pi_" + Crypto.randomDigits(24), Trade.Status.OPEN, null, List.of()))));
    }

    private Answer createRefund(Trade trade, Call call) {
        String key = call.header("Idempotency-Key");
        long amount = Long.parseLong(
                call.form().getOrDefault("amount", Long.toString(trade.terms().amount() - trade.refunded())));
        Optional<Trade.Refund> earlier = trade.refund(key);
        if (earlier.isPresent()) {
            return earlier.get().amount() == amount ? replayed(refundJson(trade, earlier.get())) : changedParameters();
        }
        return has(Fault.NO_FUNDS, trade.id())
                ? invalid("Insufficient funds in your Stripe balance.")
                : refund(trade, key, amount)
                        .map(refund -> Answer.json(200, refundJson(trade, refund)))
                        .orElseGet(() -> invalid("Refund amount is greater than unrefunded amount on charge."));
    }

    private ObjectNode session(Trade trade) {
        ObjectNode session = object().put("id", SESSION + trade.id())
                .put("object", "checkout.session")
                .put("amount_total", trade.terms().amount())
                .put("currency", trade.terms().currency())
                .put("expires_at", trade.terms().deadline().getEpochSecond())
                .put("status", trade.isPaid() ? "complete" : trade.isPayable() ? "open" : "expired")
                .put("payment_status", trade.isPaid() ? "paid" : "unpaid")
                .put("payment_intent", trade.isPaid() ? trade.paymentId() : null)
                .put("url", trade.isPayable() ? cashierUrl(trade.id()) : null);
        return session.set("metadata", metadata(trade, "metadata["));
    }

    private static ObjectNode intent(Trade trade) {
        return object().put("id", trade.paymentId())
                .put("object", "payment_intent")
                .put("amount_received", trade.isPaid() ? trade.terms().amount() : 0)
                .put("currency", trade.terms().currency())
                .put("status", trade.isPaid() ? "succeeded" : "requires_payment_method")
                .set("metadata", metadata(trade, "payment_intent_data[metadata]["));
    }

    private static ObjectNode metadata(Trade trade, String prefix) {
        ObjectNode metadata = object();
        trade.terms().request().forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                metadata.put(name.substring(prefix.length(), name.length() - 1), value);
            }
        });
        return metadata;
    }

    /** Seckill sends a refund's idempotency key in its metadata too, so the stand-in keeps only the key. */
    private static ObjectNode refundJson(Trade trade, Trade.Refund refund) {
        return object().put("id", refund.id())
                .put("object", "refund")
                .put("amount", refund.amount())
                .put("currency", trade.terms().currency())
                .put("payment_intent", trade.paymentId())
                .put("status", refund.status().name().toLowerCase(Locale.ROOT))
                .put("failure_reason", refund.status() == Trade.RefundStatus.FAILED ? "expired_or_canceled_card" : null)
                .set(
                        "metadata",
                        refund.key().startsWith(ControlApi.DASHBOARD_KEY)
                                ? object()
                                : object().put("seckill_refund_key", refund.key()));
    }

    private Notice event(String type, ObjectNode subject, Instant at) {
        String body = object().put("id", "evt_" + Crypto.randomDigits(24))
                .put("object", "event")
                .put("type", type)
                .put("created", at.getEpochSecond())
                .set("data", object().set("object", subject))
                .toPrettyString();
        long now = Instant.now().getEpochSecond();
        return new Notice(
                shared.gatewayUrl() + "/api/v1/payments/stripe/notify",
                Map.of(
                        "Content-Type",
                        "application/json; charset=utf-8",
                        "Stripe-Signature",
                        "t=" + now + ",v1=" + Crypto.hmacInHex(shared.keys().stripeWebhookSecret(), now + "." + body)),
                body);
    }

    private boolean isOverLimit(String endpoint) {
        long now = Instant.now().getEpochSecond();
        if (now != second) {
            second = now;
            callsThisSecond.clear();
        }
        return callsThisSecond.merge(endpoint, 1, Integer::sum) > CALLS_PER_SECOND_MAX;
    }

    private static String row(Trade trade, Instant at, long gross, long fee, String category, String source) {
        String created =
                at.truncatedTo(ChronoUnit.SECONDS).toString().replace('T', ' ').replace("Z", "");
        return String.join(
                        ",",
                        "txn_" + Crypto.randomDigits(24),
                        created,
                        trade.terms().currency(),
                        major(trade, gross),
                        major(trade, fee),
                        major(trade, gross - fee),
                        category,
                        source,
                        trade.paymentId())
                + "\n";
    }

    private static String major(Trade trade, long amount) {
        String currency = trade.terms().currency();
        return BigDecimal.valueOf(
                        amount, NO_DECIMALS.contains(currency) ? 0 : THREE_DECIMALS.contains(currency) ? 3 : 2)
                .toPlainString();
    }

    private static Answer replayed(ObjectNode value) {
        return Answer.json(200, value).with(Map.of("Idempotent-Replayed", "true"));
    }

    private static Answer changedParameters() {
        return error(
                400,
                "idempotency_error",
                "Keys for idempotent requests can only be used with the same parameters they were first used with.");
    }

    private static Answer invalid(String message) {
        return error(400, "invalid_request_error", message);
    }

    private static Answer error(int status, String type, String message) {
        return Answer.json(status, Map.of("error", Map.of("type", type, "message", message)));
    }
}
