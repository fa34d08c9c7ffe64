package dev.seckill.selling.sheet;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a date and time as people write them. It never guesses between two readings. */
final class TimeCells {

    private static final Pattern DATE_AND_TIME = Pattern.compile("""
            (?<date>.+?) (?:[\\s,]+(?:at\\s)? | (?<=\\d)T | (?<=[日号]))
            (?<half>上午|下午|晚上)? \\s*
            (?<hour>\\d{1,2})
            (?: [:点时](?<minute>\\d{1,2}) (?:[:分](?<second>\\d{1,2})(?<fraction>\\.\\d{1,9})?秒?|分)? | [点时]整? | (?=\\s*[AP]\\.?M) )
            \\s* (?:(?<meridiem>[AP])\\.?M\\.?)?
            \\s* (?<offset>Z|UTC|GMT|(?:UTC|GMT)?[+-]\\d{1,2}(?::?\\d\\d)?)?
            """, Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

    private static final Pattern WEEKDAY =
            Pattern.compile("\\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\b|(?:星期|周).", Pattern.CASE_INSENSITIVE);
    private static final Pattern DATE_PART =
            Pattern.compile("(\\d{1,4})(?:st|nd|rd|th)?|([a-z]+)", Pattern.CASE_INSENSITIVE);
    private static final String EXAMPLE = "2030-06-18 20:00";
    private static final int CHARACTERS_MAX = 64;
    private static final int CENTURY = 2000;

    private TimeCells() {}

    /** A time with no offset is in the given zone. */
    static Instant time(String text, ZoneId zone) {
        Matcher parts = DATE_AND_TIME.matcher(text);
        if (text.length() > CHARACTERS_MAX || !parts.matches()) {
            throw new BadCellException("is not a date with a time of day, such as " + EXAMPLE);
        }
        try {
            LocalDateTime local = date(parts.group("date")).atStartOfDay().plus(timeOfDay(parts));
            String offset = parts.group("offset");
            return offset == null
                    ? inZone(local, zone)
                    : local.atZone(ZoneId.of(offset.toUpperCase(Locale.ROOT))).toInstant();
        } catch (DateTimeException e) {
            throw new BadCellException("has a time of day or an offset that does not exist");
        }
    }

    private static Duration timeOfDay(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        int minute = Integer.parseInt(requireNonNullElse(parts.group("minute"), "0"));
        int second = Integer.parseInt(requireNonNullElse(parts.group("second"), "0"));
        int millis = new BigDecimal(requireNonNullElse(parts.group("fraction"), "0"))
                .movePointRight(3)
                .intValue();
        String half = parts.group("half") != null ? parts.group("half") : parts.group("meridiem");
        if (half != null && hour <= 12) {
            // In Chinese, twelve in the evening is the midnight that ends the day.
            hour = half.equals("晚上")
                    ? hour + 12
                    : hour % 12 + (Set.of("上午", "A", "a").contains(half) ? 0 : 12);
        }
        return hour == 24 && minute + second + millis == 0
                ? Duration.ofDays(1)
                : Duration.ofSeconds(LocalTime.of(hour, minute, second).toSecondOfDay())
                        .plusMillis(millis);
    }

    private static Instant inZone(LocalDateTime local, ZoneId zone) {
        List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
        if (offsets.isEmpty()) {
            throw new BadCellException("does not exist in " + zone + ", because the clocks go forward then");
        }
        if (offsets.size() > 1) {
            throw new BadCellException(
                    "is ambiguous: it comes twice in %s, because the clocks go back then. Add %s or %s"
                            .formatted(zone, offsets.getFirst(), offsets.getLast()));
        }
        return local.toInstant(offsets.getFirst());
    }

    private static LocalDate date(String text) {
        List<String> parts = DATE_PART
                .matcher(WEEKDAY.matcher(text).replaceAll(" "))
                .results()
                .map(part -> part.group(1) != null ? part.group(1) : part.group(2))
                .toList();
        if (parts.size() != 3) {
            throw new BadCellException("needs a year, a month and a day, such as " + EXAMPLE);
        }
        Set<LocalDate> readings = new TreeSet<>();
        for (String order : ordersOf(text, parts)) {
            dateOf(parts.get(order.indexOf('y')), parts.get(order.indexOf('m')), parts.get(order.indexOf('d')))
                    .ifPresent(readings::add);
        }
        if (readings.size() != 1) {
            throw new BadCellException(
                    readings.isEmpty()
                            ? "has a date that does not exist"
                            : "is ambiguous: it may be %s. Write the year first, such as %s"
                                    .formatted(Joiner.on(" or ").join(readings), EXAMPLE));
        }
        return readings.iterator().next();
    }

    /** Returns the orders of year, month and day in which people write such a date. */
    private static List<String> ordersOf(String text, List<String> parts) {
        if (text.contains("年")) {
            return List.of("ymd");
        }
        // Where dates have dots and end in the year, the day always comes first. So it does before a month's name.
        boolean isDayFirst = text.matches("\\d+\\. ?\\d+\\. ?\\d{4}")
                || (!isNumber(parts.get(1)) && parts.getFirst().length() <= 2);
        return isDayFirst ? List.of("dmy") : List.of("ymd", "dmy", "mdy");
    }

    private static Optional<LocalDate> dateOf(String year, String month, String day) {
        if (!year.matches("\\d\\d|\\d{4}") || !day.matches("\\d\\d?")) {
            return Optional.empty();
        }
        try {
            return Optional.of(LocalDate.of(
                    Integer.parseInt(year) + (year.length() == 2 ? CENTURY : 0),
                    monthOf(month),
                    Integer.parseInt(day)));
        } catch (DateTimeException noSuchDate) {
            return Optional.empty();
        }
    }

    /** Returns 0 for a word that is no month's name. */
    private static int monthOf(String text) {
        if (isNumber(text)) {
            return Integer.parseInt(text);
        }
        return Stream.of(Month.values())
                .filter(month -> text.length() >= 3 && month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                .mapToInt(Month::getValue)
                .findFirst()
                .orElse(0);
    }

    private static boolean isNumber(String part) {
        return Character.isDigit(part.charAt(0));
    }
}
