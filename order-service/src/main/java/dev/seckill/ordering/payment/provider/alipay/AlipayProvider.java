package dev.seckill.ordering.payment.provider.alipay;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Comparators;
import dev.seckill.common.money.MajorUnits;
import dev.seckill.ordering.payment.provider.CallGuard;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentRef;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.RefundResult.Stage;
import dev.seckill.ordering.payment.provider.StartedPayment;
import io.micrometer.core.instrument.MeterRegistry;
import java.math.BigDecimal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Takes payments through Alipay. An attempt's id is the {@code out_trade_no}, and a payment's id the {@code trade_no}. */
@Component
@ConditionalOnProperty("seckill.payments.alipay.private-key")
public class AlipayProvider implements PaymentProvider {
    private static final String NAME = "alipay";
    private static final String CURRENCY = "CNY";
    private static final String NO_TRADE = "ACQ.TRADE_NOT_EXIST";
    private static final String NOT_AWAITING_PAYMENT = "ACQ.TRADE_STATUS_ERROR";
    private static final Set<String> PAID = Set.of("TRADE_SUCCESS", "TRADE_FINISHED");

    /** Alipay wants a deadline from one minute to 15 days ahead. These bounds leave room for clocks that differ. */
    private static final Duration DEADLINE_MIN = Duration.ofSeconds(90);

    private static final Duration DEADLINE_MAX = Duration.ofDays(14);

    private final String apiUrl;
    private final AlipayClient client;
    private final CallGuard guard;
    private final Clock clock;

    AlipayProvider(AlipayProperties settings, PaymentProperties payments, MeterRegistry meters, Clock clock) {
        checkArgument(!settings.appId().isBlank(), "seckill.payments.alipay.app-id must be set too");
        this.apiUrl = settings.apiUrl();
        this.client = new AlipayClient(settings, payments.notifyUrl(NAME), payments.timeout(), clock);
        this.guard = new CallGuard(NAME, settings.callsPerSecond(), meters);
        this.clock = clock;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Channel> channels() {
        return List.of(
                new Channel("page", Channel.Kind.REDIRECT, DEADLINE_MAX),
                new Channel("wap", Channel.Kind.REDIRECT, DEADLINE_MAX),
                new Channel("app", Channel.Kind.APP, DEADLINE_MAX),
                new Channel("qr", Channel.Kind.QR_CODE, Duration.ofHours(2)));
    }

    @Override
    public List<String> currencies() {
        return List.of(CURRENCY);
    }

    @Override
    public StartedPayment start(PaymentRequest request) {
        Instant now = clock.instant();
        Instant deadline =
                Comparators.min(Comparators.max(request.payBy(), now.plus(DEADLINE_MIN)), now.plus(DEADLINE_MAX));
        Map<String, String> trade = new HashMap<>(Map.of(
                "out_trade_no", request.attemptId(),
                "total_amount", yuan(request.amount()),
                // Alipay forbids the first three characters in a subject, and does not escape the others in its bills.
                "subject", request.options().subject().replaceAll("[/=&,\"]", " "),
                "time_expire", AlipayClient.TIME.format(deadline)));
        String returnUrl = request.options().returnUrl();
        return switch (request.channel()) {
            case "page" ->
                StartedPayment.redirect(apiUrl + "?" + signed("page", "FAST_INSTANT_TRADE_PAY", trade, returnUrl));
            case "wap" -> StartedPayment.redirect(apiUrl + "?" + signed("wap", "QUICK_WAP_WAY", trade, returnUrl));
            case "app" ->
                StartedPayment.inApp(Map.of("orderString", signed("app", "QUICK_MSECURITY_PAY", trade, null)));
            default ->
                StartedPayment.qrCode(call("start", "alipay.trade.precreate", trade)
                        .required("qr_code")
                        .asString());
        };
    }

    @Override
    public Optional<Charge> query(PaymentRef payment) {
        JsonNode trade = trade(payment);
        return PAID.contains(trade.path("trade_status").asString(""))
                ? Optional.of(new Charge(
                        payment.attemptId(),
                        trade.required("trade_no").asString(),
                        fen(trade.required("total_amount").asString()),
                        CURRENCY,
                        timeOf(trade.path("send_pay_date").asString(""))))
                : Optional.empty();
    }

    @Override
    public boolean close(PaymentRef payment) {
        JsonNode answer = call(
                "close",
                "alipay.trade.close",
                Map.of("out_trade_no", payment.attemptId()),
                NO_TRADE,
                NOT_AWAITING_PAYMENT);
        return switch (answer.path("sub_code").asString("")) {
            // No trade exists until the buyer scans or signs in, and only the deadline can stop them from doing so.
            case NO_TRADE -> clock.instant().isAfter(payment.payBy().plus(DEADLINE_MIN.multipliedBy(2)));
            case NOT_AWAITING_PAYMENT ->
                trade(payment).path("trade_status").asString("").equals("TRADE_CLOSED");
            default -> true;
        };
    }

    @Override
    public RefundResult refund(RefundRequest request) {
        JsonNode answer = call(
                "refund",
                "alipay.trade.refund",
                Map.of(
                        "trade_no",
                        request.paymentId(),
                        "out_request_no",
                        request.key(),
                        "refund_amount",
                        yuan(request.amount())));
        // A repeat moves no money, and so is answered with N although the refund has succeeded.
        boolean succeeded = answer.path("fund_change").asString("").equals("Y")
                || refundOf(request.paymentId(), request.key())
                        .path("refund_status")
                        .asString("")
                        .equals("REFUND_SUCCESS");
        return new RefundResult(succeeded ? Stage.SUCCEEDED : Stage.PENDING, request.key(), null);
    }

    @Override
    public List<Notice> readNotice(HttpHeaders headers, String body) {
        Map<String, String> fields = client.verifiedNotice(body);
        UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
        boolean isRefund = !field.apply("refund_fee").isEmpty()
                && !field.apply("out_biz_no").isEmpty();
        if (!isRefund && !PAID.contains(field.apply("trade_status"))) {
            return List.of();
        }
        var charge = new Charge(
                field.apply("out_trade_no"),
                field.apply("trade_no"),
                fen(field.apply("total_amount")),
                CURRENCY,
                timeOf(field.apply("gmt_payment")));
        return isRefund
                ? List.of(charge, refundNotice(charge.paymentId(), field.apply("out_biz_no")))
                : List.of(charge);
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.ok().header("Content-Type", "text/plain").body("success");
    }

    /** A notice has only the sum of all refunds so far, so the amount of one that was begun at Alipay is looked up. */
    private RefundNotice refundNotice(String paymentId, String key) {
        Long amount = RefundRequest.isOwnKey(key)
                ? null
                : fen(refundOf(paymentId, key).required("refund_amount").asString());
        return new RefundNotice(paymentId, key, amount, new RefundResult(Stage.SUCCEEDED, key, null));
    }

    private JsonNode trade(PaymentRef payment) {
        return call("query", "alipay.trade.query", Map.of("out_trade_no", payment.attemptId()), NO_TRADE);
    }

    private JsonNode refundOf(String paymentId, String key) {
        return call(
                "refund-query",
                "alipay.trade.fastpay.refund.query",
                Map.of("trade_no", paymentId, "out_request_no", key));
    }

    private String signed(String channel, String productCode, Map<String, String> trade, @Nullable String returnUrl) {
        trade.put("product_code", productCode);
        return client.signedQuery("alipay.trade." + channel + ".pay", trade, returnUrl);
    }

    private JsonNode call(String endpoint, String method, Map<String, String> content, String... expectedErrors) {
        return guard.call(endpoint, () -> client.execute(method, content, Set.of(expectedErrors)));
    }

    private static String yuan(long fen) {
        return MajorUnits.of(fen, CURRENCY).toPlainString();
    }

    private static long fen(String yuan) {
        return MajorUnits.toMinor(new BigDecimal(yuan), CURRENCY);
    }

    private static @Nullable Instant timeOf(String text) {
        return text.isEmpty() ? null : AlipayClient.TIME.parse(text, Instant::from);
    }
}
