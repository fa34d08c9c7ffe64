package dev.seckill.ordering.payment.provider.wechat;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonObject;
import com.wechat.pay.java.core.util.GsonUtil;
import com.wechat.pay.java.service.payments.model.Transaction;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import com.wechat.pay.java.service.refund.model.RefundNotification;
import com.wechat.pay.java.service.refund.model.Status;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.RefundResult.Stage;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/** Reads WeChat Pay's transactions and refunds, from its replies and from its decrypted notices. */
final class WechatResources {
    static final String CURRENCY = "CNY";

    private WechatResources() {}

    static List<Notice> noticesIn(JsonObject resource, String merchantId) {
        Transaction transaction = GsonUtil.getGson().fromJson(resource, Transaction.class);
        if (!merchantId.equals(transaction.getMchid())) {
            throw new ProviderException(ProviderException.Kind.FORGED, "The notice is for another merchant.");
        }
        if (!resource.has("refund_id")) {
            return chargeIn(transaction).<List<Notice>>map(List::of).orElse(List.of());
        }
        RefundNotification refund = GsonUtil.getGson().fromJson(resource, RefundNotification.class);
        // A refund proves its payment, whose own notice may not have arrived.
        return List.of(
                new Charge(
                        refund.getOutTradeNo(),
                        refund.getTransactionId(),
                        refund.getAmount().getTotal(),
                        CURRENCY,
                        null),
                new RefundNotice(
                        refund.getTransactionId(),
                        refund.getOutRefundNo(),
                        refund.getAmount().getRefund(),
                        resultOf(refund.getRefundId(), refund.getRefundStatus())));
    }

    static Optional<Charge> chargeIn(Transaction transaction) {
        TradeStateEnum state = transaction.getTradeState();
        return state == TradeStateEnum.SUCCESS || state == TradeStateEnum.REFUND
                ? Optional.of(new Charge(
                        transaction.getOutTradeNo(),
                        transaction.getTransactionId(),
                        transaction.getAmount().getTotal(),
                        requireNonNullElse(transaction.getAmount().getCurrency(), CURRENCY),
                        OffsetDateTime.parse(transaction.getSuccessTime()).toInstant()))
                : Optional.empty();
    }

    static RefundResult resultOf(String refundId, Status status) {
        return switch (status) {
            case PROCESSING -> new RefundResult(Stage.PENDING, refundId, null);
            case SUCCESS -> new RefundResult(Stage.SUCCEEDED, refundId, null);
            case ABNORMAL ->
                new RefundResult(Stage.BLOCKED, refundId, "ABNORMAL: settle it on WeChat Pay's merchant platform");
            case CLOSED -> new RefundResult(Stage.FAILED, refundId, "CLOSED");
        };
    }
}
