package dev.seckill.gateway.reply;

public final class Uris {
    private Uris() {}

    /** As the client spelled it. Reactor Netty's own would decode it, and drop a trailing slash. */
    public static String pathOf(String uri) {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }
}
