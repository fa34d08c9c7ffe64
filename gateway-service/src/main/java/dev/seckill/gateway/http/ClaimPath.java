package dev.seckill.gateway.http;

import dev.seckill.common.claim.ClaimIntent;
import org.jspecify.annotations.Nullable;

/** The parsed URL path at which a buyer claims units or enters a sale's line. */
public record ClaimPath(String saleId, ClaimIntent intent) {
    private static final String SALES = "/api/v1/sales/";
    private static final String CLAIMS = "/claims";
    private static final String ENTRY = "/entry";

    /** Parses a claim or entry path, and returns null for any other path. */
    public static @Nullable ClaimPath of(String path) {
        boolean claims = path.endsWith(CLAIMS);
        int end = path.length() - (claims ? CLAIMS : ENTRY).length();
        return SALES.length() < end && path.startsWith(SALES) && (claims || path.endsWith(ENTRY))
                ? new ClaimPath(path.substring(SALES.length(), end), claims ? ClaimIntent.CLAIM : ClaimIntent.ENTRY)
                : null;
    }
}
