package dev.seckill.gateway.web;

import com.google.common.hash.HashCode;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.http.Reply;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the replies of public reads, which have an ETag and may be cached for a second. */
final class CacheableReplies {

    private static final byte[] NO_BODY = {};

    private CacheableReplies() {}

    static String etagOf(HashCode digest) {
        return "\"" + digest + "\"";
    }

    static boolean matches(String etag, @Nullable String ifNoneMatch) {
        return ifNoneMatch != null && (ifNoneMatch.contains(etag) || ifNoneMatch.equals("*"));
    }

    static Reply unchanged(Lane lane, String etag) {
        return new Reply(304, headers(lane, etag), NO_BODY);
    }

    static Reply of(Lane lane, String etag, byte[] json) {
        return new Reply(200, headers(lane, etag), json);
    }

    /** A page that has a compressed form. The two forms share an ETag, which is therefore weak. */
    static Reply inEitherForm(Lane lane, String etag, byte[] body, boolean isGzipped) {
        Map<String, String> headers = new HashMap<>(headers(lane, "W/" + etag));
        headers.put("Vary", ShadowProperties.HEADER + ", Accept-Encoding");
        if (isGzipped) {
            headers.put("Content-Encoding", "gzip");
        }
        return new Reply(body.length == 0 ? 304 : 200, headers, body);
    }

    static Reply unchangedInEitherForm(Lane lane, String etag) {
        return inEitherForm(lane, etag, NO_BODY, false);
    }

    private static Map<String, String> headers(Lane lane, String etag) {
        // A shared cache must not store a shadow page, because it has the same URL as the real page.
        String caching = lane == Lane.REAL ? "public, max-age=1" : "private, max-age=1";
        return Map.of(
                "Content-Type",
                "application/json",
                "ETag",
                etag,
                "Cache-Control",
                caching,
                "Vary",
                ShadowProperties.HEADER);
    }
}
