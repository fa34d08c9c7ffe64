package dev.seckill.selling.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.caller.CallerSeal;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.common.settings.ServiceUrls;
import java.io.IOException;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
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

/** Calls the ledger on whichever order service answers. Every call is safe to repeat on another. */
@Configuration(proxyBeanMethods = false)
class LedgerClient {
    private static final String SETTING = "seckill.order-urls";
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(4);

    private final ServiceUrls urls;
    private final CallerSeal seal;
    private volatile int lastToAnswer;

    LedgerClient(Environment environment, CallerSeal seal) {
        this.urls = ServiceUrls.of(SETTING, environment);
        this.seal = seal;
    }

    @Bean
    LedgerApi ledger() {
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
                    throw new StoreUnavailable(
                            "The ledger",
                            new IOException(new String(reply.getBody().readAllBytes(), UTF_8)));
                })
                .build();
        RestClientAdapter adapter = RestClientAdapter.create(client);
        return HttpServiceProxyFactory.builderFor(adapter).build().createClient(LedgerApi.class);
    }

    private ClientHttpResponse sendToAnyInstance(HttpRequest request, byte[] body, ClientHttpRequestExecution next) {
        // The lane that counts is the sale's own, in the body.
        request.getHeaders()
                .set(CallerSeal.HEADER, seal.seal(Caller.nameless(Caller.Kind.SERVICE, Lane.REAL), Instant.now()));
        List<URI> instances = urls.lookUp();
        if (instances.isEmpty()) {
            throw new StoreUnavailable("The order service", new UnknownHostException(SETTING + " has no address"));
        }
        int first = lastToAnswer;
        for (int tried = 1; ; tried++) {
            int instance = (first + tried - 1) % instances.size();
            try {
                ClientHttpResponse reply = next.execute(addressed(request, instances.get(instance)), body);
                // This reads it whole, so that a reply which breaks off counts as none.
                reply.getBody().close();
                lastToAnswer = instance;
                return reply;
            } catch (IOException | CancellationException e) {
                if (tried == instances.size()) {
                    throw new StoreUnavailable("The order service", e);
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
