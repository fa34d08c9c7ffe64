package dev.seckill.selling.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerHeaderCodec;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.BuyerLedgerApi;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.ledger.DrawLedgerApi;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.StoreUnavailableException;
import dev.seckill.common.settings.ServiceUrls;
import dev.seckill.selling.config.SeckillProperties;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.BufferingClientHttpRequestFactory;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.support.HttpRequestWrapper;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/** Configures the ledger client, which fails over between order service instances. Every call is safe to retry. */
@Configuration(proxyBeanMethods = false)
class LedgerClientConfiguration {
    private static final String SETTING = "seckill.order-urls";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(4);

    private final ServiceUrls urls;
    private final CallerHeaderCodec callerHeaders;
    private final Clock clock;
    private volatile int lastToAnswer;

    LedgerClientConfiguration(SeckillProperties properties, CallerHeaderCodec callerHeaders, Clock clock) {
        this.urls = new ServiceUrls(SETTING, properties.orderUrls());
        this.callerHeaders = callerHeaders;
        this.clock = clock;
    }

    @Bean
    LedgerApi ledger(HttpServiceProxyFactory ledgerClients) {
        return ledgerClients.createClient(LedgerApi.class);
    }

    @Bean
    CampaignLedgerApi campaignLedger(HttpServiceProxyFactory ledgerClients) {
        return ledgerClients.createClient(CampaignLedgerApi.class);
    }

    @Bean
    DrawLedgerApi drawLedger(HttpServiceProxyFactory ledgerClients) {
        return ledgerClients.createClient(DrawLedgerApi.class);
    }

    @Bean
    BuyerLedgerApi buyerLedger(HttpServiceProxyFactory ledgerClients) {
        return ledgerClients.createClient(BuyerLedgerApi.class);
    }

    @Bean
    HttpServiceProxyFactory ledgerClients() {
        var requests = new JdkClientHttpRequestFactory(HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .connectTimeout(CONNECT_TIMEOUT)
                .build());
        requests.setReadTimeout(REPLY_TIMEOUT);
        RestClient client = RestClient.builder()
                .requestFactory(new BufferingClientHttpRequestFactory(requests))
                .requestInterceptor(this::sendToAnyInstance)
                .defaultStatusHandler(HttpStatusCode::isError, (request, reply) -> {
                    throw new StoreUnavailableException(
                            "The ledger",
                            new IOException(new String(reply.getBody().readAllBytes(), UTF_8)));
                })
                .build();
        RestClientAdapter adapter = RestClientAdapter.create(client);
        return HttpServiceProxyFactory.builderFor(adapter).build();
    }

    private ClientHttpResponse sendToAnyInstance(HttpRequest request, byte[] body, ClientHttpRequestExecution next) {
        // The lane in this header is ignored. The ledger uses the sale's own lane, which is in the body.
        request.getHeaders()
                .set(
                        CallerHeaderCodec.HEADER,
                        callerHeaders.sign(Caller.anonymous(Caller.Kind.SERVICE, Lane.REAL), clock.instant()));
        List<URI> instances = urls.lookUp();
        if (instances.isEmpty()) {
            throw new StoreUnavailableException(
                    "The order service", new UnknownHostException(SETTING + " has no address"));
        }
        int first = lastToAnswer;
        for (int tried = 1; ; tried++) {
            int instance = (first + tried - 1) % instances.size();
            try {
                ClientHttpResponse reply = next.execute(addressed(request, instances.get(instance)), body);
                // This buffers the whole body, so that a truncated reply counts as a failed call.
                reply.getBody().close();
                lastToAnswer = instance;
                return reply;
            } catch (IOException | CancellationException e) {
                if (tried == instances.size()) {
                    throw new StoreUnavailableException("The order service", e);
                }
            }
        }
    }

    private static HttpRequestWrapper addressed(HttpRequest request, URI instance) {
        return new HttpRequestWrapper(request) {
            @Override
            public URI getURI() {
                return instance.resolve(request.getURI());
            }
        };
    }
}
