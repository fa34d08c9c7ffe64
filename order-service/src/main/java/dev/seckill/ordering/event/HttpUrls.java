package dev.seckill.ordering.event;

import java.net.URI;
import java.net.URISyntaxException;

public final class HttpUrls {
    private HttpUrls() {}

    /**
     * Parses a URL, and rejects at startup one that the HTTP client would reject at each call. The error omits the URL,
     * which may contain a key.
     */
    public static URI parse(String setting, String text) {
        try {
            var url = new URI(text);
            if (url.getHost() != null && text.matches("https?://.*")) {
                return url;
            }
        } catch (URISyntaxException e) {
            // The exception below reports this case too.
        }
        throw new IllegalArgumentException(setting + " must be an http or https URL, with no underscore in its host");
    }
}
