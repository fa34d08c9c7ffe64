package dev.seckill.gateway.routing;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.List;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.DelegatingServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.cloud.loadbalancer.support.ServiceInstanceListSuppliers;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;

/** Gives Spring Cloud LoadBalancer the instances of one service that say they are ready. */
final class Instances {
    @Bean
    ServiceInstanceListSupplier readyInstances(ConfigurableApplicationContext context) {
        String service = requireNonNull(LoadBalancerClientFactory.getName(context.getEnvironment()));
        String setting = "seckill." + service + "-urls";
        List<ServiceInstance> all =
                Binder.get(context.getEnvironment())
                        .bind(setting, Bindable.listOf(URI.class))
                        .orElse(List.of())
                        .stream()
                        .map(url -> instance(service, setting, url))
                        .toList();
        checkArgument(!all.isEmpty(), "%s must list the %s services", setting, service);
        ServiceInstanceListSupplier checked = ServiceInstanceListSupplier.builder()
                .withBase(ServiceInstanceListSuppliers.from(service, all.toArray(ServiceInstance[]::new)))
                .withHealthChecks(WebClient.create())
                .build(context);
        return new DelegatingServiceInstanceListSupplier(checked) {
            // A busy instance can miss a check. With none left, trying one is better than refusing everybody.
            @Override
            public Flux<List<ServiceInstance>> get() {
                return checked.get().map(ready -> ready.isEmpty() ? all : ready);
            }
        };
    }

    private static ServiceInstance instance(String service, String setting, URI url) {
        checkArgument(
                url.getHost() != null && url.getPort() > 0,
                "%s has %s, which is not like http://host:port",
                setting,
                url);
        return new DefaultServiceInstance(
                url.toString(), service, url.getHost(), url.getPort(), "https".equals(url.getScheme()));
    }
}
