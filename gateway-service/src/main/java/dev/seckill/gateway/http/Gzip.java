package dev.seckill.gateway.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;

/** Compresses the replies that are encoded once and sent many times. */
public final class Gzip {

    private Gzip() {}

    public static boolean isAccepted(HttpHeaders request) {
        return request.get(HttpHeaderNames.ACCEPT_ENCODING, "").contains("gzip");
    }

    public static byte[] compress(byte[] content) {
        var compressed = new ByteArrayOutputStream();
        try (var gzip = new GZIPOutputStream(compressed)) {
            gzip.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return compressed.toByteArray();
    }
}
