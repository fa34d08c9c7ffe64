package dev.seckill.ordering.payment.notice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.RequestBodyReader;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentProviders;
import dev.seckill.ordering.payment.provider.ProviderException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.http.HttpServletRequest;
import java.util.stream.Stream;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** Receives the providers' own notices. Any answer but the acknowledgement makes a provider send its notice again. */
@RestController
class ProviderNoticeController {

    private final PaymentProviders providers;
    private final ProviderNoticeService notices;
    private final Meter.MeterProvider<Counter> received;

    ProviderNoticeController(PaymentProviders providers, ProviderNoticeService notices, MeterRegistry meters) {
        this.providers = providers;
        this.notices = notices;
        this.received = Counter.builder("seckill.provider.notices")
                .description("Notices from payment providers, by outcome.")
                .withRegistry(meters);
        // An alert on a rate needs the series to exist before the first failure.
        providers
                .all(Lane.REAL)
                .forEach(provider -> Stream.of("OK", ProviderException.Kind.FORGED.name())
                        .forEach(outcome -> counter(Lane.REAL, provider, outcome)));
    }

    @PostMapping("/api/v1/payments/{name}/notify")
    @CalledBy(Caller.Kind.PAYMENTS)
    ResponseEntity<String> receive(
            Lane lane, @PathVariable String name, @RequestHeader HttpHeaders headers, HttpServletRequest request) {
        PaymentProvider provider = providers
                .find(lane, name)
                .orElseThrow(() -> Problem.of(ErrorCode.NOT_FOUND, "No such provider is set up.")
                        .toException());
        String body = new String(RequestBodyReader.read(request, BodyLimits.NOTICE_BYTES_MAX), UTF_8);
        try {
            provider.readNotice(headers, body).forEach(notice -> notices.record(lane, provider, notice));
            counter(lane, provider, "OK").increment();
            return provider.acknowledgement();
        } catch (ProviderException e) {
            counter(lane, provider, e.kind().name()).increment();
            throw Problem.of(
                            e.kind() == ProviderException.Kind.FORGED
                                    ? ErrorCode.UNAUTHENTICATED
                                    : ErrorCode.UNAVAILABLE,
                            String.valueOf(e.getMessage()))
                    .toException();
        }
    }

    @CanIgnoreReturnValue
    private Counter counter(Lane lane, PaymentProvider provider, String outcome) {
        return received.withTags("lane", lane.label(), "provider", provider.name(), "outcome", outcome);
    }
}
