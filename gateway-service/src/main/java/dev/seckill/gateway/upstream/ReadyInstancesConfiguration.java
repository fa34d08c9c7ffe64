package dev.seckill.gateway.upstream;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.seckill.common.settings.ServiceUrls;
import dev.seckill.gateway.config.GatewayProperties;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.cloud.client.DefaultServiceInstance;
import org.springframework.cloud.client.ServiceInstance;
import org.springframework.cloud.loadbalancer.core.DelegatingServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.core.ServiceInstanceListSupplier;
import org.springframework.cloud.loadbalancer.support.LoadBalancerClientFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.web.reactive.function.client.WebClient;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Gives Spring Cloud LoadBalancer the instances of one service that say they are ready. */
public final class ReadyInstancesConfiguration {
    private static final Duration BETWEEN_LOOK_UPS = Duration.ofSeconds(1);

    @Bean
    ServiceInstanceListSupplier readyInstances(ConfigurableApplicationContext context, GatewayProperties properties) {
        String service = requireNonNull(LoadBalancerClientFactory.getName(context.getEnvironment()));
        List<URI> urls = service.equals("seckill") ? properties.seckillUrls() : properties.orderUrls();
        var listed = new Listed(service, new ServiceUrls("seckill." + service + "-urls", urls));
        ServiceInstanceListSupplier checked = ServiceInstanceListSupplier.builder()
                .withBase(listed)
                .withHealthChecks(WebClient.create())
                .build(context);
        return new DelegatingServiceInstanceListSupplier(checked) {
            // A busy instance can fail a health check. If none is ready, trying one is better than refusing every
            // request.
            @Override
            public Flux<List<ServiceInstance>> get() {
                return checked.get().map(ready -> ready.isEmpty() ? listed.latest : ready);
            }
        };
    }

    /** Supplies every instance, whether or not it is ready, and emits the list again whenever it changes. */
    private static final class Listed implements ServiceInstanceListSupplier {
        private final String service;
        private final ServiceUrls urls;
        private volatile List<ServiceInstance> latest;

        Listed(String service, ServiceUrls urls) {
            this.service = service;
            this.urls = urls;
            this.latest = lookUp();
        }

        @Override
        public String getServiceId() {
            return service;
        }

        @Override
        public Flux<List<ServiceInstance>> get() {
            return Mono.delay(BETWEEN_LOOK_UPS, Schedulers.boundedElastic())
                    .map(tick -> lookUp())
                    .repeat()
                    .startWith(Mono.just(latest))
                    .distinctUntilChanged()
                    .doOnNext(instances -> latest = instances);
        }

        private List<ServiceInstance> lookUp() {
            return urls.lookUp().stream().map(this::instance).toList();
        }

        private ServiceInstance instance(URI url) {
            checkArgument(url.getPort() > 0, "seckill.%s-urls has %s, which names no port", service, url);
            return new DefaultServiceInstance(
                    url.toString(), service, url.getHost(), url.getPort(), "https".equals(url.getScheme()));
        }
    }
}
