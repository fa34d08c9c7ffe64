package dev.seckill.common.request;

/** The blacklist import is the only route whose request body may be large. */
public final class BlacklistImport {
    public static final String PATH = "/api/v1/admin/blacklist/import";
    public static final int BYTES_MAX = 32 << 20;

    private BlacklistImport() {}

    public static int bodyBytesMax(String path) {
        return path.equals(PATH) ? BYTES_MAX : JsonBody.BYTES_MAX;
    }
}
