package dev.seckill.loadtest.client;

import dev.seckill.launcher.LauncherException;
import java.net.URI;
import java.net.URISyntaxException;

/** The base URL of the server under test. */
public record Endpoint(URI url) {
    public static Endpoint parse(String text) {
        try {
            URI url = new URI(text.replaceAll("/+$", ""));
            boolean isWeb = "http".equals(url.getScheme()) || "https".equals(url.getScheme());
            boolean isBare = url.getRawQuery() == null && url.getRawFragment() == null && url.getRawUserInfo() == null;
            if (isWeb && isBare && url.getHost() != null && url.getPort() <= 65_535) {
                return new Endpoint(url);
            }
        } catch (URISyntaxException e) {
            throw new LauncherException("--url is not a URL: " + e.getMessage(), e);
        }
        throw new LauncherException("--url must look like http://HOST:PORT or https://HOST, not " + text + ".");
    }

    public boolean isSecure() {
        return url.getScheme().equals("https");
    }

    public String host() {
        return url.getHost();
    }

    public int port() {
        int usual = isSecure() ? 443 : 80;
        return url.getPort() < 0 ? usual : url.getPort();
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
