package dev.seckill.ordering.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.common.header.Headers;

/**
 * A Kafka header that names the {@link EventBatch} of a message, so that its reader can tell the ledger what has arrived.
 *
 * @param isLast whether this is the batch's last message
 */
public record BatchHeader(int database, long number, boolean isLast) {
    private static final String NAME = "seckill-batch";
    private static final Pattern FORMAT = Pattern.compile("(\\d{1,4}) (\\d{1,18}) (last|more)");

    /** The result is empty for a resent or replayed event, and for one that release 0.1.0 published. */
    public static Optional<BatchHeader> read(Headers headers) {
        return Optional.ofNullable(headers.lastHeader(NAME))
                .flatMap(header -> Optional.ofNullable(header.value()))
                .map(value -> FORMAT.matcher(new String(value, UTF_8)))
                .filter(Matcher::matches)
                .map(parts -> new BatchHeader(
                        Integer.parseInt(parts.group(1)),
                        Long.parseLong(parts.group(2)),
                        parts.group(3).equals("last")));
    }

    void addTo(Headers headers) {
        headers.add(NAME, (database + " " + number + (isLast ? " last" : " more")).getBytes(UTF_8));
    }
}
