package dev.seckill.gateway.http;

public final class Uris {
    private Uris() {}

    /**
     * Returns the raw path as the client sent it. Reactor Netty's own method would decode it and drop a trailing slash.
     */
    public static String pathOf(String uri) {
        int query = uri.indexOf('?');
        return query < 0 ? uri : uri.substring(0, query);
    }
}
