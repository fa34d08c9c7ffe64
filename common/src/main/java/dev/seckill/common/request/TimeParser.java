package dev.seckill.common.request;

import dev.seckill.common.problem.Problem;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Reads the times that clients write. */
public final class TimeParser {
    private static final Instant LATEST = Instant.parse("9000-01-01T00:00:00Z");

    private TimeParser() {}

    public static Instant parse(String field, String text) {
        try {
            // RFC 3339 allows a space before the time, and databases write one.
            Instant time =
                    OffsetDateTime.parse(text.replace(' ', 'T')).toInstant().truncatedTo(ChronoUnit.MILLIS);
            if (time.isBefore(Instant.EPOCH) || !time.isBefore(LATEST)) {
                throw Problem.invalid(field, "must lie in the years 1970 to 8999")
                        .toException();
            }
            return time;
        } catch (DateTimeParseException e) {
            throw Problem.invalid(field, "must be an RFC 3339 time with an offset, such as 2030-06-18T20:00:00+08:00")
                    .toException();
        }
    }

    /** Parses a query parameter. The plus sign of a UTC offset arrives as a space unless the client escaped it. */
    public static Optional<Instant> parameter(String name, Optional<String> value) {
        return value.filter(text -> !text.isEmpty())
                .map(text -> parse(name, text.replaceFirst(" (?=\\d\\d:\\d\\d$)", "+")));
    }
}
