package dev.seckill.ordering.payment.provider;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;

/** Offers a real provider's channels to pressure tests, and calls nobody. A tester pays through the shadow lane's webhook. */
record ShadowProvider(PaymentProvider real) implements PaymentProvider {

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public List<Channel> channels() {
        return real.channels();
    }

    @Override
    public List<String> currencies() {
        return real.currencies();
    }

    @Override
    public StartedPayment start(PaymentRequest request) {
        String nowhere = "https://pressure-test.invalid/" + request.attemptId();
        Channel channel = channels().stream()
                .filter(each -> each.name().equals(request.channel()))
                .findFirst()
                .orElseThrow();
        return switch (channel.kind()) {
            case REDIRECT -> StartedPayment.redirect(nowhere);
            case QR_CODE -> StartedPayment.qrCode(nowhere);
            case APP -> StartedPayment.inApp(Map.of("pressureTest", request.attemptId()));
        };
    }

    @Override
    public Optional<Charge> query(PaymentRef payment) {
        return Optional.empty();
    }

    @Override
    public boolean close(PaymentRef payment) {
        return true;
    }

    @Override
    public RefundResult refund(RefundRequest request) {
        return new RefundResult(RefundResult.Stage.SUCCEEDED, null, null);
    }

    @Override
    public List<Notice> readNotice(HttpHeaders headers, String body) {
        throw new ProviderException(ProviderException.Kind.FORGED, "No provider sends notices to the shadow lane.");
    }

    @Override
    public ResponseEntity<String> acknowledgement() {
        return real.acknowledgement();
    }
}
