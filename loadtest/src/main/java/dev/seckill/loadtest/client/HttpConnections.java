package dev.seckill.loadtest.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.message.BasicClassicHttpRequest;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/** Kept-alive HTTP connections. A request is sent once: no retry, redirect, proxy or cookie. */
final class HttpConnections implements AutoCloseable {

    private static final int CONNECTIONS_MAX = 1_024;
    private static final ConnectionConfig BOUNDS = ConnectionConfig.custom()
            .setConnectTimeout(Timeout.ofSeconds(5))
            .setSocketTimeout(Timeout.ofSeconds(30))
            // A server may have restarted while a connection lay idle.
            .setValidateAfterInactivity(TimeValue.ofSeconds(1))
            .build();

    private final PoolingHttpClientConnectionManager pool = PoolingHttpClientConnectionManagerBuilder.create()
            .setDefaultConnectionConfig(BOUNDS)
            .setMaxConnPerRoute(CONNECTIONS_MAX)
            .setMaxConnTotal(CONNECTIONS_MAX)
            .build();
    private final CloseableHttpClient http = HttpClients.createMinimal(pool);

    Reply send(HttpHost server, String basePath, Request request) {
        try {
            return http.execute(server, encode(server, basePath, request), HttpConnections::decode);
        } catch (IOException e) {
            throw new CallFailedException(
                    "No reply to %s %s%s: %s".formatted(request.method(), server, request.path(), e), e);
        }
    }

    void closeIdle() {
        pool.closeIdle(TimeValue.ZERO_MILLISECONDS);
    }

    @Override
    public void close() {
        http.close(CloseMode.IMMEDIATE);
    }

    private static ClassicHttpRequest encode(HttpHost server, String basePath, Request request) {
        ClassicHttpRequest encoded = new BasicClassicHttpRequest(request.method(), server, basePath + request.path());
        request.headers().forEach(header -> encoded.addHeader(header.getKey(), header.getValue()));
        if (request.body() != null) {
            encoded.setEntity(new StringEntity(request.body(), ContentType.APPLICATION_JSON));
        }
        return encoded;
    }

    private static Reply decode(ClassicHttpResponse response) throws IOException {
        List<Map.Entry<String, String>> headers = Stream.of(response.getHeaders())
                .map(header -> Map.entry(header.getName(), header.getValue()))
                .toList();
        HttpEntity entity = response.getEntity();
        String body = entity == null ? "" : new String(EntityUtils.toByteArray(entity), UTF_8);
        return new Reply(response.getCode(), headers, body);
    }
}
