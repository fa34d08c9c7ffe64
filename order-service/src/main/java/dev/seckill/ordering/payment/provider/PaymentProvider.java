package dev.seckill.ordering.payment.provider;

import java.util.List;
import java.util.Optional;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;

/**
 * The adapter of one payment provider. Amounts are in ISO 4217's minor units, whatever the provider counts in. Every call is safe to
 * repeat, throws a {@link ProviderException} if it fails, and must not be made inside a transaction.
 */
public interface PaymentProvider {
    String name();

    /** The first one is the default. */
    List<Channel> channels();

    /** Returns the only currencies that it takes, or nothing if it takes any. */
    List<String> currencies();

    /** Returns the number of minor units of which every amount in this currency must be a multiple. */
    default long amountStep(String currency) {
        return 1;
    }

    StartedPayment start(PaymentRequest request);

    /** Returns the money that the provider has taken for the attempt, if any. */
    Optional<Charge> query(PaymentRef payment);

    /** Returns true if the attempt can no longer be paid. With false it may have been paid just now, or may still be. */
    boolean close(PaymentRef payment);

    /** Asks for a refund, or how it stands if its key has been sent before. */
    RefundResult refund(RefundRequest request);

    /** Verifies a notice, and returns what it says, which is nothing if it is of a kind that does not matter here. */
    List<Notice> readNotice(HttpHeaders headers, String body);

    /** Returns the reply that stops the provider from sending a notice again. */
    ResponseEntity<String> acknowledgement();

    /** Finds the payment that a notice names only by its id. It is empty if the payment was not started here. */
    default Optional<Charge> findCharge(String paymentId) {
        return Optional.empty();
    }
}
