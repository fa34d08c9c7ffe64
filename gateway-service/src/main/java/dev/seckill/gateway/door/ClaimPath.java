package dev.seckill.gateway.door;

import dev.seckill.common.claim.Intent;
import org.jspecify.annotations.Nullable;

/** The address at which a buyer claims units, or a place in a line. */
record ClaimPath(String saleId, Intent intent) {
    private static final String SALES = "/api/v1/sales/";
    private static final String CLAIMS = "/claims";
    private static final String ENTRY = "/entry";

    /** None for any other address, or one with a query. */
    static @Nullable ClaimPath of(String uri) {
        boolean claims = uri.endsWith(CLAIMS);
        int end = uri.length() - (claims ? CLAIMS : ENTRY).length();
        return SALES.length() < end && uri.startsWith(SALES) && (claims || uri.endsWith(ENTRY)) && uri.indexOf('?') < 0
                ? new ClaimPath(uri.substring(SALES.length(), end), claims ? Intent.CLAIM : Intent.ENTRY)
                : null;
    }
}
