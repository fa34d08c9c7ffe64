package dev.seckill.system.support;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.PaymentProvider;
import dev.seckill.loadtest.client.Request;
import java.time.Instant;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Completes requests as the client would, for sending over a {@link RawConnection}. */
public final class Requests {
    private Requests() {}

    public static Request by(Buyer buyer, Request request) {
        return request.bearer(buyer.token()).header("X-Forwarded-For", buyer.address());
    }

    public static Request in(Lane lane, Request request) {
        return lane == Lane.REAL ? request : request.header("X-Pressure-Test", "true");
    }

    public static Request noticeOf(Payment payment, PaymentProvider signer) {
        Map<String, Object> notice = Map.of(
                "type", "payment.succeeded",
                "orderId", payment.orderId(),
                "paymentId", payment.paymentId(),
                "amount", payment.amount(),
                "currency", payment.currency());
        return signer.signed(JsonMapper.shared().writeValueAsString(notice), Instant.now());
    }
}
