package dev.seckill.launcher.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.Map;

final class HttpGet {

    private static final int TIMEOUT_MILLIS = 10_000;

    private HttpGet() {}

    /** Returns the body of a 200 response. Any other status causes an exception that quotes the body. */
    static String body(String url, Map<String, String> headers) throws IOException {
        HttpURLConnection request = (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        request.setRequestProperty("Accept", "*/*");
        headers.forEach(request::setRequestProperty);
        try {
            int status = request.getResponseCode();
            if (status != HttpURLConnection.HTTP_OK) {
                InputStream problem = request.getErrorStream();
                String detail = problem == null ? "" : " " + new String(problem.readAllBytes(), UTF_8);
                throw new IOException(url + " answers " + status + detail);
            }
            return new String(request.getInputStream().readAllBytes(), UTF_8);
        } finally {
            request.disconnect();
        }
    }
}
