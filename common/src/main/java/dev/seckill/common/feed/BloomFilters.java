package dev.seckill.common.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;

/** Creates Bloom filters of strings, and encodes them for the feed. */
public final class BloomFilters {
    /** A false positive costs one read of Redis, and never causes a wrong refusal. */
    private static final double FALSE_POSITIVE_RATE = 0.001;

    private static final int CAPACITY_MIN = 1000;

    private BloomFilters() {}

    public static BloomFilter<CharSequence> forUpTo(long members) {
        return BloomFilter.create(Funnels.stringFunnel(UTF_8), Math.max(members, CAPACITY_MIN), FALSE_POSITIVE_RATE);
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
