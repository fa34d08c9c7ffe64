package dev.seckill.common.settings;

import java.net.URI;
import java.net.URISyntaxException;

public final class HttpUrls {
    private HttpUrls() {}

    /** Refuses at the start what Java's HTTP client would refuse at each call. The URL may hold a key, so it is not shown. */
    public static URI parse(String setting, String text) {
        try {
            var url = new URI(text);
            if (url.getHost() != null && text.matches("https?://.*")) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new IllegalArgumentException(setting + " must be an http or https URL, with no underscore in its host");
    }
}
