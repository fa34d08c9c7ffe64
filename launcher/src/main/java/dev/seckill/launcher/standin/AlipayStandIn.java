package dev.seckill.launcher.standin;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stands in for Alipay's gateway, in its public key mode. */
final class AlipayStandIn extends StandIn {

    private static final Charset GBK = Charset.forName("GBK");
    private static final String NO_TRADE = "ACQ.TRADE_NOT_EXIST";

    AlipayStandIn(Shared shared) {
        super("alipay", shared);
    }

    @Override
    String subjectOf(Call call) {
        JsonNode content = contentOf(call.form());
        return content.path("out_trade_no").asString(content.path("trade_no").asString(""));
    }

    @Override
    Answer answer(Call call) {
        Map<String, String> form = call.form();
        String signature = Objects.requireNonNullElse(form.remove("sign"), "");
        if (!StandInKeys.ALIPAY_APP_ID.equals(form.get("app_id"))
                || !shared.keys().merchant().hasSigned(signedText(form), signature)) {
            return reply(call, error("40002", "isv.invalid-signature", "验签出错"));
        }
        String method = form.getOrDefault("method", "");
        if (method.endsWith(".pay") || method.endsWith(".precreate")) {
            return start(call, form, method.endsWith(".precreate"));
        }
        JsonNode content = contentOf(form);
        Optional<Trade> found = find(subjectOf(call));
        if (method.equals("alipay.trade.close")) {
            found = found.map(this::close);
        }
        return reply(
                call,
                found.filter(trade -> trade.status() != Trade.Status.UNSEEN)
                        .map(trade -> switch (method) {
                            case "alipay.trade.query" -> query(trade);
                            case "alipay.trade.close" ->
                                trade.isPaid() ? refusal("ACQ.TRADE_STATUS_ERROR", "交易状态不合法") : success(trade);
                            case "alipay.trade.refund" -> createRefund(trade, content);
                            case "alipay.trade.fastpay.refund.query" ->
                                trade.refund(content.path("out_request_no").asString(""))
                                        .filter(refund -> refund.status() == Trade.RefundStatus.SUCCEEDED)
                                        .map(refund -> success(trade)
                                                .put("out_request_no", refund.key())
                                                .put("refund_amount", yuan(refund.amount()))
                                                .put("refund_status", "REFUND_SUCCESS"))
                                        .orElseGet(() -> success(trade));
                            default -> error("40002", "isv.invalid-method", "不存在的方法名");
                        })
                        .orElseGet(() -> refusal(NO_TRADE, "交易不存在")));
    }

    @Override
    Answer failure(Call call, boolean isRateLimit) {
        return reply(
                call,
                isRateLimit
                        ? error("40005", "isv.app-call-limited", "应用调用次数超限")
                        : error("20000", "isp.unknow-error", "系统繁忙"));
    }

    @Override
    Notice paymentNotice(Trade trade) {
        return notice(trade, Map.of());
    }

    @Override
    Notice refundNotice(Trade trade, Trade.Refund refund) {
        return notice(
                trade,
                Map.of(
                        "out_biz_no",
                        refund.key(),
                        "refund_fee",
                        yuan(trade.refunded()),
                        "gmt_refund",
                        beijingTime(refund.createdAt())));
    }

    /** Alipay has no state for a failed refund. It merely does not confirm one, and the merchant asks again with the same number. */
    @Override
    boolean announces(Trade.RefundStatus status) {
        return status == Trade.RefundStatus.SUCCEEDED;
    }

    @Override
    boolean isAcknowledgement(HttpResponse<String> reply) {
        return reply.body().equals("success");
    }

    @Override
    String newRefundId() {
        return Crypto.randomDigits(28);
    }

    @Override
    Answer statement(List<Trade> paid) {
        var details = new StringBuilder("""
                #支付宝业务明细查询
                #账号：[%s0156]
                #-----------------------------------------业务明细列表----------------------------------------
                支付宝交易号,商户订单号,业务类型,商品名称,创建时间,完成时间,订单金额（元）,商家实收（元）,退款批次号/请求号,服务费（元）,分润（元）,备注
                """.formatted(StandInKeys.ALIPAY_SELLER_ID));
        for (Trade trade : paid) {
            details.append(row(trade, "交易", trade.paidAt(), trade.terms().amount(), "", -trade.fee()));
            trade.refunds().stream()
                    .filter(refund -> refund.status() == Trade.RefundStatus.SUCCEEDED)
                    .forEach(refund ->
                            details.append(row(trade, "退款", refund.createdAt(), -refund.amount(), refund.key(), 0)));
        }
        details.append("#-----------------------------------------业务明细列表结束------------------------------------\n");
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes, GBK)) {
            zip.putNextEntry(new ZipEntry("业务明细(汇总).csv"));
            zip.write("#支付宝业务汇总查询\n门店编号,门店名称,交易订单总笔数\n合计,,%s\n"
                    .formatted(paid.size())
                    .getBytes(GBK));
            zip.putNextEntry(new ZipEntry("业务明细.csv"));
            zip.write(details.toString().getBytes(GBK));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Answer(200, Map.of("Content-Type", "application/zip"), bytes.toByteArray());
    }

    /** A page, wap or app payment comes from the buyer's device, and so is answered with the cashier's page. */
    private Answer start(Call call, Map<String, String> form, boolean isQrCode) {
        JsonNode content = contentOf(form);
        String id = content.required("out_trade_no").asString();
        long amount = fen(content.required("total_amount").asString());
        Instant deadline = LocalDateTime.parse(
                        content.required("time_expire").asString().replace(' ', 'T'))
                .toInstant(ZoneOffset.ofHours(8));
        if (amount <= 0 || deadline.isBefore(Instant.now())) {
            return reply(call, refusal("ACQ.INVALID_PARAMETER", "参数无效"));
        }
        Trade trade = find(id).orElseGet(() -> shared.book()
                .save(new Trade(
                        new Trade.Terms(
                                name(),
                                id,
                                amount,
                                "cny",
                                content.required("subject").asString(),
                                deadline,
                                form.getOrDefault("notify_url", ""),
                                form.getOrDefault("return_url", ""),
                                Map.of()),
                        "2026" + Crypto.randomDigits(24),
                        Trade.Status.UNSEEN,
                        null,
                        List.of())));
        if (trade.terms().amount() != amount) {
            return reply(call, refusal("ACQ.CONTEXT_INCONSISTENT", "交易信息被篡改"));
        }
        return isQrCode
                ? reply(
                        call,
                        object().put("code", "10000")
                                .put("msg", "Success")
                                .put("out_trade_no", id)
                                .put("qr_code", cashierUrl(id)))
                : Answer.redirect(cashierUrl(id));
    }

    private static ObjectNode query(Trade trade) {
        ObjectNode answer = success(trade)
                .put("trade_status", statusOf(trade))
                .put("total_amount", yuan(trade.terms().amount()));
        return trade.isPaid() ? answer.put("send_pay_date", beijingTime(trade.paidAt())) : answer;
    }

    private ObjectNode createRefund(Trade trade, JsonNode content) {
        String key = content.path("out_request_no").asString(trade.id());
        long amount = fen(content.required("refund_amount").asString());
        Optional<Trade.Refund> earlier = trade.refund(key);
        if (earlier.filter(refund -> refund.amount() != amount).isPresent()) {
            return refusal("ACQ.DISCORDANT_REPEAT_REQUEST", "不一致的请求");
        }
        if (earlier.filter(refund -> refund.status() != Trade.RefundStatus.FAILED)
                .isPresent()) {
            return success(trade).put("fund_change", "N").put("refund_fee", yuan(trade.refunded()));
        }
        if (has(Fault.NO_FUNDS, trade.id())) {
            return refusal("ACQ.SELLER_BALANCE_NOT_ENOUGH", "卖家余额不足");
        }
        return earlier.map(failed -> settle(trade, failed, Trade.RefundStatus.SUCCEEDED))
                .or(() -> refund(trade, key, amount))
                .map(refund -> success(trade)
                        .put("fund_change", refund.status() == Trade.RefundStatus.SUCCEEDED ? "Y" : "N")
                        .put("refund_fee", yuan(trade.refunded() + amount)))
                .orElseGet(() -> refusal("ACQ.REFUND_AMT_NOT_EQUAL_TOTAL", "退款金额超限"));
    }

    private Notice notice(Trade trade, Map<String, String> more) {
        Map<String, String> fields = new TreeMap<>(Map.of(
                "app_id",
                StandInKeys.ALIPAY_APP_ID,
                "seller_id",
                StandInKeys.ALIPAY_SELLER_ID,
                "trade_no",
                trade.paymentId(),
                "out_trade_no",
                trade.id(),
                "trade_status",
                statusOf(trade),
                "total_amount",
                yuan(trade.terms().amount()),
                "subject",
                trade.terms().subject(),
                "gmt_payment",
                beijingTime(trade.paidAt())));
        fields.putAll(Map.of(
                "notify_id",
                Crypto.randomDigits(34),
                "notify_time",
                beijingTime(Instant.now()),
                "notify_type",
                "trade_status_sync",
                "charset",
                "utf-8",
                "version",
                "1.0"));
        fields.putAll(more);
        fields.put("sign", shared.keys().provider().sign(signedText(fields)));
        fields.put("sign_type", "RSA2");
        return new Notice(
                trade.terms().notifyUrl(),
                Map.of("Content-Type", "application/x-www-form-urlencoded; charset=utf-8"),
                Call.encode(fields));
    }

    private Answer reply(Call call, ObjectNode answer) {
        // Alipay escapes slashes, and signs the text as it is sent.
        String text = answer.toString().replace("/", "\\/");
        String field = call.form().getOrDefault("method", "error").replaceAll("\\W", "_") + "_response";
        return Answer.of(
                200,
                "text/html",
                "{\"%s\":%s,\"sign\":\"%s\"}"
                        .formatted(field, text, shared.keys().provider().sign(text)));
    }

    private static String statusOf(Trade trade) {
        if (trade.isPaid()) {
            return trade.refunded() == trade.terms().amount() ? "TRADE_CLOSED" : "TRADE_SUCCESS";
        }
        return trade.isPayable() ? "WAIT_BUYER_PAY" : "TRADE_CLOSED";
    }

    private static String row(Trade trade, String type, @Nullable Instant at, long amount, String refundKey, long fee) {
        return String.join(
                        ",",
                        trade.paymentId() + "\t",
                        trade.id() + "\t",
                        type,
                        trade.terms().subject(),
                        beijingTime(at),
                        beijingTime(at),
                        yuan(amount),
                        yuan(amount),
                        refundKey + "\t",
                        yuan(fee),
                        "0.00",
                        "")
                + "\n";
    }

    private static String signedText(Map<String, String> sortedFields) {
        return sortedFields.entrySet().stream()
                .filter(field -> !field.getValue().isEmpty())
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining("&"));
    }

    private static JsonNode contentOf(Map<String, String> form) {
        return JsonMapper.shared().readTree(form.getOrDefault("biz_content", "{}"));
    }

    private static long fen(String yuan) {
        return new BigDecimal(yuan).movePointRight(2).longValueExact();
    }

    private static ObjectNode success(Trade trade) {
        return object().put("code", "10000")
                .put("msg", "Success")
                .put("trade_no", trade.paymentId())
                .put("out_trade_no", trade.id());
    }

    private static ObjectNode refusal(String subCode, String message) {
        return error("40004", subCode, message);
    }

    private static ObjectNode error(String code, String subCode, String message) {
        return object().put("code", code)
                .put("msg", "Failed")
                .put("sub_code", subCode)
                .put("sub_msg", message);
    }
}
