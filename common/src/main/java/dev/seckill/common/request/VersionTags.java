package dev.seckill.common.request;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;

/** The ETag of something that has a version, and the If-Match header that names one. */
public final class VersionTags {

    private VersionTags() {}

    public static String of(long version) {
        return "\"" + version + "\"";
    }

    /** Returns a test for the versions in an If-Match header. Weak ETags match too, since a compressing proxy may weaken a tag. */
    public static LongPredicate matching(Optional<String> ifMatch) {
        List<String> tags =
                Splitter.on(',').trimResults().splitToList(ifMatch.orElse("*").replace("W/", ""));
        return version -> tags.contains("*") || tags.contains(of(version)) || tags.contains(Long.toString(version));
    }
}
