package dev.seckill.ordering.payment.provider.stripe;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.stripe.StripeClient;
import com.stripe.exception.StripeException;
import com.stripe.model.PaymentIntent;
import com.stripe.model.Refund;
import com.stripe.model.checkout.Session;
import com.stripe.net.RequestOptions;
import com.stripe.param.RefundCreateParams;
import com.stripe.param.RefundListParams;
import com.stripe.param.checkout.SessionCreateParams;
import com.stripe.param.checkout.SessionCreateParams.LineItem;
import dev.seckill.ordering.payment.provider.CallGuard;
import dev.seckill.ordering.payment.provider.Channel;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.Notice;
import dev.seckill.ordering.payment.provider.PaymentProperties;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentRef;
import dev.seckill.ordering.payment.provider.PaymentRequest;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.RefundRequest;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.payment.provider.StartedPayment;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Takes payments through Stripe Checkout. A payment's id is that of its PaymentIntent. */
@Component
@ConditionalOnProperty("seckill.payments.stripe.secret-key")
public class StripeProvider implements PaymentProvider {
    private static final String NAME = "stripe";

    /** Stripe wants a session to last from 30 minutes to 24 hours. These bounds hold even if it is created half an hour late. */
    private static final Duration SESSION_MIN = Duration.ofMinutes(65);

    private static final Duration SESSION_MAX = Duration.ofHours(23);

    private final StripeClient stripe;
    private final StripeEvents events;
    private final CallGuard guard;

    private interface Call<T> {
        T run() throws StripeException;
    }

    StripeProvider(StripeProperties settings, PaymentProperties payments, MeterRegistry meters, Clock clock) {
        checkArgument(!settings.secretKey().isBlank(), "seckill.payments.stripe.secret-key is empty");
        checkArgument(!settings.webhookSecret().isBlank(), "seckill.payments.stripe.webhook-secret must be set too");
        int timeout = (int) payments.timeout().toMillis();
        this.stripe = StripeClient.builder()
                .setApiKey(settings.secretKey())
                .setApiBase(settings.apiUrl())
                .setConnectTimeout(timeout)
                .setReadTimeout(timeout)
                // The ledger's jobs do the retrying, so that it goes on after a crash.
                .setMaxNetworkRetries(0)
                .build();
        this.events = new StripeEvents(settings.webhookSecret(), clock);
        this.guard = new CallGuard(NAME, settings.callsPerSecond(), meters);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public List<Channel> channels() {
        return List.of(new Channel("checkout", Channel.Kind.REDIRECT, SESSION_MAX.minusHours(1)));
    }

    @Override
    public List<String> currencies() {
        return List.of();
    }

    @Override
    public long amountStep(String currency) {
        return StripeAmounts.step(currency);
    }

    @Override
    public StartedPayment start(PaymentRequest request) {
        Instant expiry = Comparators.min(
                Comparators.max(request.latestPayBy(), request.createdAt().plus(SESSION_MIN)),
                request.createdAt().plus(SESSION_MAX));
        Map<String, String> metadata = new TreeMap<>(
                Map.of(StripeEvents.ATTEMPT_ID, request.attemptId(), "seckill_order_id", request.orderId()));
        SessionCreateParams parameters = SessionCreateParams.builder()
                .setMode(SessionCreateParams.Mode.PAYMENT)
                .setClientReferenceId(request.orderId())
                .setExpiresAt(expiry.getEpochSecond())
                .setSuccessUrl(request.options().returnUrl())
                .setCancelUrl(request.options().returnUrl())
                .putAllMetadata(metadata)
                .setPaymentIntentData(SessionCreateParams.PaymentIntentData.builder()
                        .putAllMetadata(metadata)
                        .build())
                .addLineItem(wholeOrder(request))
                .build();
        Session session =
                call("start", () -> stripe.v1().checkout().sessions().create(parameters, once(request.attemptId())));
        return new StartedPayment(session.getId(), session.getUrl(), null, null);
    }

    @Override
    public Optional<Charge> query(PaymentRef payment) {
        return session(payment)
                .filter(session -> "paid".equals(session.getPaymentStatus()))
                .map(session -> StripeEvents.chargeOf(
                        payment.attemptId(),
                        session.getPaymentIntent(),
                        session.getAmountTotal(),
                        session.getCurrency(),
                        null));
    }

    @Override
    public boolean close(PaymentRef payment) {
        // Without a reference, the session's URL never reached the buyer, so nobody can pay it.
        if (payment.reference() == null) {
            return true;
        }
        try {
            call("close", () -> stripe.v1().checkout().sessions().expire(payment.reference()));
            return true;
        } catch (ProviderException e) {
            if (e.kind() != ProviderException.Kind.REFUSED) {
                throw e;
            }
            return "expired".equals(session(payment).orElseThrow().getStatus());
        }
    }

    @Override
    public RefundResult refund(RefundRequest request) {
        Refund refund = earlier(request).orElseGet(() -> {
            RefundCreateParams parameters = RefundCreateParams.builder()
                    .setPaymentIntent(request.paymentId())
                    .setAmount(StripeAmounts.toStripe(request.amount(), request.currency()))
                    .putMetadata(StripeEvents.REFUND_KEY, request.key())
                    .build();
            return call("refund", () -> stripe.v1().refunds().create(parameters, once(request.key())));
        });
        return StripeEvents.resultOf(refund.getId(), refund.getStatus(), refund.getFailureReason());
    }

    @Override
    public List<Notice> readNotice(HttpHeaders headers, String body) {
        return events.read(Strings.nullToEmpty(headers.getFirst("Stripe-Signature")), body);
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return ResponseEntity.ok().build();
    }

    @Override
    public Optional<Charge> findCharge(String paymentId) {
        PaymentIntent intent = call("query", () -> stripe.v1().paymentIntents().retrieve(paymentId));
        return Optional.ofNullable(intent.getMetadata().get(StripeEvents.ATTEMPT_ID))
                .filter(attemptId -> "succeeded".equals(intent.getStatus()))
                .map(attemptId -> StripeEvents.chargeOf(
                        attemptId, paymentId, intent.getAmountReceived(), intent.getCurrency(), null));
    }

    private Optional<Session> session(PaymentRef payment) {
        return Optional.ofNullable(payment.reference())
                .map(id -> call("query", () -> stripe.v1().checkout().sessions().retrieve(id)));
    }

    /** Stripe forgets an idempotency key after a day, and until then repeats its first answer, so a repeat looks the refund up. */
    private Optional<Refund> earlier(RefundRequest request) {
        if (request.providerRefundId() != null) {
            return Optional.of(call("refund-query", () -> stripe.v1().refunds().retrieve(request.providerRefundId())));
        }
        if (!request.isRepeat()) {
            return Optional.empty();
        }
        RefundListParams ofPayment = RefundListParams.builder()
                .setPaymentIntent(request.paymentId())
                .setLimit(100L)
                .build();
        return call("refund-query", () -> stripe.v1().refunds().list(ofPayment)).getData().stream()
                .filter(refund -> request.key().equals(refund.getMetadata().get(StripeEvents.REFUND_KEY)))
                .findFirst();
    }

    /** The order is one item, because a line cannot have the negative amount of a coupon. */
    private static LineItem wholeOrder(PaymentRequest request) {
        return LineItem.builder()
                .setQuantity(1L)
                .setPriceData(LineItem.PriceData.builder()
                        .setCurrency(request.currency().toLowerCase(Locale.ROOT))
                        .setUnitAmount(StripeAmounts.toStripe(request.amount(), request.currency()))
                        .setProductData(LineItem.PriceData.ProductData.builder()
                                .setName(request.options().subject())
                                .build())
                        .build())
                .build();
    }

    private static RequestOptions once(String key) {
        return RequestOptions.builder().setIdempotencyKey(key).build();
    }

    @CanIgnoreReturnValue
    private <T> T call(String endpoint, Call<T> call) {
        return guard.call(endpoint, () -> {
            try {
                return call.run();
            } catch (StripeException e) {
                throw translate(e);
            }
        });
    }

    private static ProviderException translate(StripeException e) {
        if (e.getStripeError() == null) {
            return new ProviderException(
                    ProviderException.Kind.UNAVAILABLE, "Stripe did not answer: " + Throwables.getRootCause(e));
        }
        // Stripe repeats even a 500 for the same key, so asking again is of no use once it has done that.
        boolean isReplayed = e.getStripeError()
                .getLastResponse()
                .headers()
                .firstValue("Idempotent-Replayed")
                .isPresent();
        String message = e.getStatusCode() == 401
                ? "Stripe refuses the secret key."
                : e.getStripeError().getMessage();
        return isReplayed
                ? new ProviderException(ProviderException.Kind.REFUSED, message)
                : ProviderException.ofStatus(e.getStatusCode(), message);
    }
}
