package dev.seckill.ordering.payment.provider.wechat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import com.wechat.pay.java.core.exception.ServiceException;
import com.wechat.pay.java.core.exception.WechatPayException;
import com.wechat.pay.java.core.notification.RequestParam;
import com.wechat.pay.java.core.util.GsonUtil;
import com.wechat.pay.java.service.payments.nativepay.model.CloseOrderRequest;
import com.wechat.pay.java.service.payments.nativepay.model.QueryOrderByOutTradeNoRequest;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.QueryByOutRefundNoRequest;
import com.wechat.pay.java.service.refund.model.Refund;
import dev.seckill.common.json.Json;
import dev.seckill.ordering.payment.provider.CallGuard;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentRef;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.ProviderException.Kind;
import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.StartedPayment;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Takes payments through WeChat Pay v3. An attempt's id is the {@code out_trade_no}, and a payment's id the {@code transaction_id}. */
@Component
@ConditionalOnProperty("seckill.payments.wechat.private-key")
public class WechatProvider implements PaymentProvider {
    private static final String NAME = "wechat";
    private static final Duration PREPAY_LIFETIME = Duration.ofHours(2);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.ofHours(8));

    /** WeChat Pay answers some refusals with a 403, which it also uses for a merchant who lacks a permission. */
    private static final Set<String> REFUSALS =
            Set.of("NOT_ENOUGH", "OUT_TRADE_NO_USED", "USER_ACCOUNT_ABNORMAL", "RULE_LIMIT");

    private final WechatProperties settings;
    private final String notifyUrl;
    private final WechatSdk sdk;
    private final CallGuard guard;

    WechatProvider(WechatProperties settings, PaymentProperties payments, MeterRegistry meters) {
        this.settings = settings;
        this.notifyUrl = payments.notifyUrl(NAME);
        this.sdk = WechatSdk.of(settings, payments.timeout());
        this.guard = new CallGuard(NAME, settings.callsPerSecond(), meters);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Channel> channels() {
        return List.of(
                new Channel("native", Channel.Kind.QR_CODE, PREPAY_LIFETIME),
                new Channel("h5", Channel.Kind.REDIRECT, Duration.ofMinutes(5)),
                new Channel("jsapi", Channel.Kind.APP, PREPAY_LIFETIME, true),
                new Channel("app", Channel.Kind.APP, PREPAY_LIFETIME));
    }

    @Override
    public List<String> currencies() {
        return List.of(WechatResources.CURRENCY);
    }

    @Override
    public StartedPayment start(PaymentRequest request) {
        if (request.amount() > Integer.MAX_VALUE) {
            throw new ProviderException(Kind.REFUSED, "The amount is more than WeChat Pay takes.");
        }
        Map<String, Object> order = orderOf(request);
        String returnUrl = request.options().returnUrl();
        return call("start", () -> switch (request.channel()) {
            case "h5" ->
                StartedPayment.redirect(sdk.h5()
                                .prepay(as(order, com.wechat.pay.java.service.payments.h5.model.PrepayRequest.class))
                                .getH5Url()
                        + (returnUrl == null ? "" : "&redirect_url=" + URLEncoder.encode(returnUrl, UTF_8)));
            case "jsapi" ->
                inApp(sdk.jsapi()
                        .prepayWithRequestPayment(
                                as(order, com.wechat.pay.java.service.payments.jsapi.model.PrepayRequest.class)));
            case "app" ->
                inApp(sdk.app()
                        .prepayWithRequestPayment(
                                as(order, com.wechat.pay.java.service.payments.app.model.PrepayRequest.class)));
            default ->
                StartedPayment.qrCode(sdk.nativePay()
                        .prepay(as(order, com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest.class))
                        .getCodeUrl());
        });
    }

    @Override
    public Optional<Charge> query(PaymentRef payment) {
        var request = new QueryOrderByOutTradeNoRequest();
        request.setMchid(settings.merchantId());
        request.setOutTradeNo(payment.attemptId());
        return call("query", () -> {
            try {
                return WechatResources.chargeIn(sdk.nativePay().queryOrderByOutTradeNo(request));
            } catch (ServiceException e) {
                if (isUnknownOrder(e)) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    @Override
    public boolean close(PaymentRef payment) {
        var request = new CloseOrderRequest();
        request.setMchid(settings.merchantId());
        request.setOutTradeNo(payment.attemptId());
        return call("close", () -> {
            try {
                sdk.nativePay().closeOrder(request);
                return true;
            } catch (ServiceException e) {
                if (e.getHttpStatusCode() != 400 && !isUnknownOrder(e)) {
                    throw e;
                }
                return isUnknownOrder(e) || "ORDER_CLOSED".equals(e.getErrorCode());
            }
        });
    }

    @Override
    public RefundResult refund(RefundRequest request) {
        Refund refund;
        if (request.providerRefundId() == null) {
            Map<String, Object> asked = Map.of(
                    "transaction_id", request.paymentId(),
                    "out_refund_no", request.key(),
                    "notify_url", notifyUrl,
                    "amount",
                            Map.of(
                                    "refund",
                                    request.amount(),
                                    "total",
                                    request.paymentAmount(),
                                    "currency",
                                    request.currency()));
            refund = call("refund", () -> sdk.refunds().create(as(asked, CreateRequest.class)));
        } else {
            var query = new QueryByOutRefundNoRequest();
            query.setOutRefundNo(request.key());
            refund = call("refund-query", () -> sdk.refunds().queryByOutRefundNo(query));
        }
        return WechatResources.resultOf(refund.getRefundId(), refund.getStatus());
    }

    @Override
    public List<Notice> readNotice(HttpHeaders headers, String body) {
        RequestParam notice = new RequestParam.Builder()
                .serialNumber(headers.getFirst("Wechatpay-Serial"))
                .timestamp(headers.getFirst("Wechatpay-Timestamp"))
                .nonce(headers.getFirst("Wechatpay-Nonce"))
                .signature(headers.getFirst("Wechatpay-Signature"))
                .signType(headers.getFirst("Wechatpay-Signature-Type"))
                .body(body)
                .build();
        JsonObject resource;
        try {
            resource = sdk.notifications().parse(notice, JsonObject.class);
        } catch (WechatPayException | IllegalArgumentException e) {
            // The SDK's message would repeat the whole notice.
            throw new ProviderException(
                    Kind.FORGED, "The notice is not signed by WeChat Pay, or not encrypted with the APIv3 key.");
        }
        return WechatResources.noticesIn(resource, settings.merchantId());
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.noContent().build();
    }

    /** The SDK has a request class for each channel, and they differ only in the last two fields. */
    private Map<String, Object> orderOf(PaymentRequest request) {
        boolean inOwnApp =
                request.channel().equals("app") && !settings.mobileAppId().isEmpty();
        Instant deadline =
                Comparators.min(request.latestPayBy(), request.createdAt().plus(PREPAY_LIFETIME.plusHours(1)));
        return Map.of(
                "appid", inOwnApp ? settings.mobileAppId() : settings.appId(),
                "mchid", settings.merchantId(),
                "description", request.options().subject(),
                "out_trade_no", request.attemptId(),
                "attach", request.orderId(),
                "time_expire", TIME.format(deadline),
                "notify_url", notifyUrl,
                "amount", Map.of("total", request.amount(), "currency", request.currency()),
                "scene_info",
                        Map.of("payer_client_ip", request.options().clientAddress(), "h5_info", Map.of("type", "Wap")),
                "payer", Map.of("openid", Strings.nullToEmpty(request.options().openId())));
    }

    private static <T> T as(Map<String, Object> fields, Class<T> type) {
        return GsonUtil.getGson().fromJson(Json.write(fields), type);
    }

    private static StartedPayment inApp(Object signedParameters) {
        return StartedPayment.inApp(GsonUtil.getGson()
                .fromJson(GsonUtil.toJson(signedParameters), new TypeToken<Map<String, String>>() {}));
    }

    private static boolean isUnknownOrder(ServiceException e) {
        return "ORDER_NOT_EXIST".equals(e.getErrorCode());
    }

    private <T> T call(String endpoint, Supplier<T> call) {
        return guard.call(endpoint, () -> {
            try {
                return call.get();
            } catch (ServiceException e) {
                String message = "WeChat Pay answered %s %s".formatted(e.getErrorCode(), e.getErrorMessage());
                throw REFUSALS.contains(String.valueOf(e.getErrorCode()))
                        ? new ProviderException(Kind.REFUSED, message)
                        : ProviderException.ofStatus(e.getHttpStatusCode(), message);
            } catch (WechatPayException | JsonParseException | IllegalArgumentException e) {
                throw new ProviderException(
                        Kind.UNAVAILABLE,
                        "WeChat Pay gave no valid answer: "
                                + Throwables.getRootCause(e).getClass().getSimpleName());
            }
        });
    }
}
