package dev.seckill.common.request;

/** The one route whose body may be large. */
public final class Imports {
    public static final String PATH = "/api/v1/admin/blacklist/import";
    public static final int BYTES_MAX = 32 << 20;

    private Imports() {}

    public static int bodyBytesMax(String path) {
        return path.equals(PATH) ? BYTES_MAX : JsonBody.BYTES_MAX;
    }
}
