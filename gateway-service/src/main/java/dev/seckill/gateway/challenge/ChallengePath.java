package dev.seckill.gateway.challenge;

import io.netty.handler.codec.http.HttpMethod;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parsed URL path at which a buyer gets a sale's challenge, or trades its solution for a pass. */
public record ChallengePath(String saleId, HttpMethod method) {

    private static final Pattern PATH = Pattern.compile("/api/v1/sales/([^/]++)/(challenge|pass)");

    /** Returns null for any other path. */
    public static @Nullable ChallengePath of(String path) {
        // Every request passes here, and nearly all of them are claims.
        if (!path.endsWith("/challenge") && !path.endsWith("/pass")) {
            return null;
        }
        Matcher parts = PATH.matcher(path);
        return parts.matches()
                ? new ChallengePath(parts.group(1), parts.group(2).equals("pass") ? HttpMethod.POST : HttpMethod.GET)
                : null;
    }
}
