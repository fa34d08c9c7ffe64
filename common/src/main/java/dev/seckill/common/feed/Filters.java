package dev.seckill.common.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Bloom filters of text, and their form in the feed. */
public final class Filters {
    /** A false hit costs one read of Redis, and never a wrong refusal. */
    private static final double FALSE_HITS = 0.001;

    private static final int CAPACITY_MIN = 1000;

    private Filters() {}

    public static BloomFilter<CharSequence> forUpTo(long members) {
        return BloomFilter.create(Funnels.stringFunnel(UTF_8), Math.max(members, CAPACITY_MIN), FALSE_HITS);
    }

    public static String encode(BloomFilter<CharSequence> filter) {
        var bytes = new ByteArrayOutputStream();
        try {
            filter.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    public static BloomFilter<CharSequence> decode(String encoded) {
        try {
            return BloomFilter.readFrom(
                    new ByteArrayInputStream(Base64.getDecoder().decode(encoded)), Funnels.stringFunnel(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
