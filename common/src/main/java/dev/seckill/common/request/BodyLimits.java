package dev.seckill.common.request;

import java.util.regex.Pattern;

/** The routes whose request body may be larger than {@link JsonBody#BYTES_MAX}. */
public final class BodyLimits {

    public static final String BLACKLIST_IMPORT = "/api/v1/admin/blacklist/import";
    public static final String STATEMENTS = "/api/v1/admin/statements";
    public static final int UPLOAD_BYTES_MAX = 32 << 20;
    public static final int NOTICE_BYTES_MAX = 256 << 10;

    private static final Pattern CAMPAIGN_IMPORT = Pattern.compile("/api/v1/admin/campaigns/[^/]+/import");
    private static final Pattern PROVIDER_NOTICE = Pattern.compile("/api/v1/payments/[^/]+/notify");

    private BodyLimits() {}

    public static boolean isUpload(String path) {
        return path.equals(BLACKLIST_IMPORT)
                || path.equals(STATEMENTS)
                || CAMPAIGN_IMPORT.matcher(path).matches();
    }

    public static boolean isProviderNotice(String path) {
        return PROVIDER_NOTICE.matcher(path).matches();
    }

    public static int bytesMax(String path) {
        if (isUpload(path)) {
            return UPLOAD_BYTES_MAX;
        }
        return isProviderNotice(path) ? NOTICE_BYTES_MAX : JsonBody.BYTES_MAX;
    }
}
