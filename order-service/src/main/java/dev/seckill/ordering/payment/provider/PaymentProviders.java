package dev.seckill.ordering.payment.provider;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.id.Lane;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** The providers that the shop has set up. In the shadow lane each is replaced by a {@link ShadowProvider}. */
@Component
public class PaymentProviders {
    private final Map<Lane, List<PaymentProvider>> byLane;

    PaymentProviders(ObjectProvider<PaymentProvider> adapters) {
        List<PaymentProvider> real = adapters.stream()
                .sorted(Comparator.comparing(PaymentProvider::name))
                .toList();
        this.byLane = Map.of(
                Lane.REAL,
                real,
                Lane.SHADOW,
                real.stream().<PaymentProvider>map(ShadowProvider::new).toList());
    }

    public List<PaymentProvider> all(Lane lane) {
        return requireNonNull(byLane.get(lane));
    }

    public Optional<PaymentProvider> find(Lane lane, @Nullable String name) {
        return all(lane).stream()
                .filter(provider -> provider.name().equals(name))
                .findFirst();
    }
}
