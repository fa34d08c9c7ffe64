package dev.seckill.launcher.standin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for WeChat Pay's API v3, in its public key mode. */
final class WechatStandIn extends StandIn {

    private static final Pattern NUMBER_IN_PATH = Pattern.compile("(?<=/out-trade-no/|/refunds/)[\\w|*-]+");
    private static final String APP_ID = StandInKeys.WECHAT_APP_ID;
    private static final String MERCHANT_ID = StandInKeys.WECHAT_MERCHANT_ID;

    WechatStandIn(Shared shared) {
        super("wechat", shared);
    }

    @Override
    String subjectOf(Call call) {
        Matcher inPath = NUMBER_IN_PATH.matcher(call.path());
        return inPath.find()
                ? inPath.group()
                : call.json()
                        .path("out_trade_no")
                        .asString(call.json().path("transaction_id").asString(""));
    }

    @Override
    Answer answer(Call call) {
        if (!isSignedByMerchant(call)) {
            return error(401, "SIGN_ERROR", "签名错误");
        }
        String endpoint = call.method() + " "
                + NUMBER_IN_PATH.matcher(call.path()).replaceAll("ID").replaceFirst("/wechat/v3/", "");
        if (endpoint.matches("POST pay/transactions/(native|h5|jsapi|app)")) {
            return prepay(endpoint.substring(endpoint.lastIndexOf('/') + 1), call);
        }
        String subject = subjectOf(call);
        return find(subject)
                .map(trade -> switch (endpoint) {
                    case "GET pay/transactions/out-trade-no/ID" ->
                        signed(200, transaction(trade).toString());
                    case "POST pay/transactions/out-trade-no/ID/close" ->
                        close(trade).isPaid() ? error(400, "ORDERPAID", "订单已支付") : signed(204, "");
                    case "POST refund/domestic/refunds" -> createRefund(trade, call.json());
                    case "GET refund/domestic/refunds/ID" ->
                        signed(
                                200,
                                refundJson(trade, trade.refund(subject).orElseThrow(), "status")
                                        .toString());
                    default -> error(404, "NOT_FOUND", "接口不存在");
                })
                .orElseGet(() ->
                        error(404, endpoint.contains("refund") ? "RESOURCE_NOT_EXISTS" : "ORDER_NOT_EXIST", "订单不存在"));
    }

    @Override
    Answer failure(Call call, boolean isRateLimit) {
        return isRateLimit ? error(429, "FREQUENCY_LIMITED", "频率超限") : error(500, "SYSTEM_ERROR", "系统错误");
    }

    @Override
    Notice paymentNotice(Trade trade) {
        return notice(trade, "TRANSACTION.SUCCESS", "transaction", transaction(trade));
    }

    @Override
    Notice refundNotice(Trade trade, Trade.Refund refund) {
        return notice(trade, "REFUND." + statusOf(refund), "refund", refundJson(trade, refund, "refund_status"));
    }

    @Override
    String newRefundId() {
        return "5030" + Crypto.randomDigits(25);
    }

    @Override
    Answer statement(List<Trade> paid) {
        var csv = new StringBuilder(
                "\ufeff交易时间,公众账号ID,商户号,微信订单号,商户订单号,交易状态,货币种类,应结订单金额,微信退款单号,商户退款单号,退款金额,商品名称,手续费,费率,订单金额,申请退款金额\r\n");
        int rows = 0;
        for (Trade trade : paid) {
            String amount = yuan(trade.terms().amount());
            String subject = trade.terms().subject().replace(",", "\\ ");
            csv.append(row(
                    beijingTime(trade.paidAt()),
                    APP_ID,
                    MERCHANT_ID,
                    trade.paymentId(),
                    trade.id(),
                    "SUCCESS",
                    "CNY",
                    amount,
                    "0",
                    "0",
                    "0.00",
                    subject,
                    yuan(trade.fee()) + "000",
                    "0.60%",
                    amount,
                    "0.00"));
            rows++;
            for (Trade.Refund refund : trade.refunds()) {
                if (refund.status() != Trade.RefundStatus.FAILED) {
                    csv.append(row(
                            beijingTime(refund.createdAt()),
                            APP_ID,
                            MERCHANT_ID,
                            trade.paymentId(),
                            trade.id(),
                            "REFUND",
                            "CNY",
                            "0.00",
                            refund.id(),
                            refund.key(),
                            yuan(refund.amount()),
                            subject,
                            "0.00000",
                            "0.60%",
                            "0.00",
                            yuan(refund.amount())));
                    rows++;
                }
            }
        }
        csv.append("总交易单数,应结订单总金额,退款总金额\r\n")
                .append(row(
                        Integer.toString(rows),
                        yuan(paid.stream()
                                .mapToLong(trade -> trade.terms().amount())
                                .sum()),
                        yuan(paid.stream().mapToLong(Trade::refunded).sum())));
        return Answer.of(200, "text/csv", csv.toString());
    }

    private Answer prepay(String channel, Call call) {
        JsonNode order = call.json();
        String id = order.path("out_trade_no").asString("");
        long amount = order.path("amount").path("total").asLong(0);
        String subject = order.path("description").asString("");
        boolean isComplete = switch (channel) {
            case "jsapi" -> !order.path("payer").path("openid").asString("").isEmpty();
            case "h5" ->
                order.path("scene_info").hasNonNull("payer_client_ip")
                        && order.path("scene_info").hasNonNull("h5_info");
            default -> true;
        };
        if (!isComplete
                || !id.matches("[\\w|*-]{6,32}")
                || amount <= 0
                || subject.isEmpty()
                || subject.getBytes(UTF_8).length > 127) {
            return error(400, "PARAM_ERROR", "参数错误");
        }
        Map<String, String> request = Map.of(channel, call.body());
        Trade trade = find(id).orElseGet(() -> shared.book()
                .save(new Trade(
                        new Trade.Terms(
                                name(),
                                id,
                                amount,
                                "cny",
                                subject,
                                OffsetDateTime.parse(
                                                order.required("time_expire").asString())
                                        .toInstant(),
                                order.required("notify_url").asString(),
                                "",
                                request),
                        "4200" + Crypto.randomDigits(24),
                        Trade.Status.OPEN,
                        null,
                        List.of())));
        if (!trade.terms().request().equals(request) || !trade.isPayable()) {
            return error(403, "OUT_TRADE_NO_USED", "商户订单号重复");
        }
        return signed(
                200,
                switch (channel) {
                    case "native" -> object().put("code_url", cashierUrl(id)).toString();
                    case "h5" ->
                        object().put("h5_url", cashierUrl(id) + "?prepay_id=wx" + id)
                                .toString();
                    default -> object().put("prepay_id", "wx" + id).toString();
                });
    }

    private Answer createRefund(Trade trade, JsonNode request) {
        String key = request.required("out_refund_no").asString();
        long amount = request.path("amount").path("refund").asLong(0);
        if (trade.refund(key).isEmpty() && has(Fault.NO_FUNDS, trade.id())) {
            return error(403, "NOT_ENOUGH", "基本账户余额不足");
        }
        return Optional.of(trade)
                .filter(same -> same.terms().amount()
                        == request.path("amount").path("total").asLong(0))
                .flatMap(same -> same.refund(key).or(() -> refund(same, key, amount)))
                .filter(refund -> refund.amount() == amount)
                .map(refund -> signed(200, refundJson(trade, refund, "status").toString()))
                .orElseGet(() -> error(400, "INVALID_REQUEST", "订单金额或退款金额不正确"));
    }

    private static ObjectNode transaction(Trade trade) {
        ObjectNode transaction =
                object().put("appid", APP_ID).put("mchid", MERCHANT_ID).put("out_trade_no", trade.id());
        transaction.putObject("amount").put("total", trade.terms().amount()).put("currency", "CNY");
        if (!trade.isPaid()) {
            return transaction.put("trade_state", trade.status() == Trade.Status.CLOSED ? "CLOSED" : "NOTPAY");
        }
        return transaction
                .put("trade_state", trade.refunds().isEmpty() ? "SUCCESS" : "REFUND")
                .put("transaction_id", trade.paymentId())
                .put("success_time", rfc3339(trade.paidAt()));
    }

    private static ObjectNode refundJson(Trade trade, Trade.Refund refund, String statusField) {
        return object().put("mchid", MERCHANT_ID)
                .put("transaction_id", trade.paymentId())
                .put("out_trade_no", trade.id())
                .put("refund_id", refund.id())
                .put("out_refund_no", refund.key())
                .put(statusField, statusOf(refund))
                .set("amount", object().put("total", trade.terms().amount()).put("refund", refund.amount()));
    }

    private Notice notice(Trade trade, String event, String type, ObjectNode resource) {
        String nonce = Crypto.randomDigits(12);
        String body = object().put("id", UUID.randomUUID().toString())
                .put("create_time", rfc3339(Instant.now()))
                .put("event_type", event)
                .put("resource_type", "encrypt-resource")
                .put("summary", "通知")
                .set(
                        "resource",
                        object().put("original_type", type)
                                .put("algorithm", "AEAD_AES_256_GCM")
                                .put("nonce", nonce)
                                .put("associated_data", type)
                                .put(
                                        "ciphertext",
                                        Crypto.aesGcmInBase64(
                                                shared.keys().secret(), nonce, type, resource.toString())))
                .toString();
        return new Notice(trade.terms().notifyUrl(), signature(body), body);
    }

    private boolean isSignedByMerchant(Call call) {
        Map<String, String> parts = new HashMap<>();
        Pattern.compile("(\\w+)=\"([^\"]*)\"")
                .matcher(call.header("Authorization"))
                .results()
                .forEach(part -> parts.put(part.group(1), part.group(2)));
        String text = String.join(
                "\n",
                call.method(),
                call.uri().toString(),
                parts.get("timestamp"),
                parts.get("nonce_str"),
                call.body(),
                "");
        return MERCHANT_ID.equals(parts.get("mchid"))
                && shared.keys().merchant().hasSigned(text, parts.getOrDefault("signature", ""));
    }

    private Map<String, String> signature(String body) {
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        String nonce = Crypto.randomDigits(32);
        return Map.of(
                "Content-Type",
                "application/json; charset=utf-8",
                "Request-ID",
                nonce,
                "Wechatpay-Timestamp",
                timestamp,
                "Wechatpay-Nonce",
                nonce,
                "Wechatpay-Serial",
                StandInKeys.WECHAT_PUBLIC_KEY_ID,
                "Wechatpay-Signature-Type",
                "WECHATPAY2-SHA256-RSA2048",
                "Wechatpay-Signature",
                shared.keys().provider().sign(String.join("\n", timestamp, nonce, body, "")));
    }

    private Answer signed(int status, String body) {
        return new Answer(status, signature(body), body.getBytes(UTF_8));
    }

    private Answer error(int status, String code, String message) {
        return signed(status, object().put("code", code).put("message", message).toString());
    }

    private static String statusOf(Trade.Refund refund) {
        return switch (refund.status()) {
            case PENDING -> "PROCESSING";
            case SUCCEEDED -> "SUCCESS";
            case FAILED -> "CLOSED";
        };
    }

    private static String rfc3339(@Nullable Instant time) {
        return beijingTime(time).replace(' ', 'T') + "+08:00";
    }

    private static String row(String... cells) {
        return "`" + String.join(",`", cells) + "\r\n";
    }
}
