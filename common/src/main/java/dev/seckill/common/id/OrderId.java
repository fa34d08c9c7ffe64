package dev.seckill.common.id;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * 32 letters and digits, which is WeChat Pay's limit: time (9), database (2), table (1), sale (8), random (12). The id
 * alone leads to the order's row and, before that is written, to its hold in Redis.
 */
public record OrderId(String value) {
    public static final int LENGTH = 32;

    private static final int RADIX = 36;
    private static final Pattern FORM = Pattern.compile("[0-9a-z]{11}[0-9a-f]" + SaleIds.FORM + "[0-9a-zA-Z]{12}");

    public OrderId {
        checkArgument(FORM.matcher(value).matches(), "not an order id");
    }

    public static OrderId next(SaleRef sale, Instant now) {
        return new OrderId(digits(now.toEpochMilli(), 9)
                + digits(sale.shard().database(), 2)
                + digits(sale.shard().table(), 1)
                + sale.id()
                + RandomText.mixedCase(12));
    }

    public static Optional<OrderId> parse(String text) {
        return FORM.matcher(text).matches() ? Optional.of(new OrderId(text)) : Optional.empty();
    }

    public Instant claimedAt() {
        return Instant.ofEpochMilli(claimedAtMillis(value));
    }

    /** Of an id that is known to be well formed. */
    public static long claimedAtMillis(String id) {
        return Long.parseLong(id, 0, 9, RADIX);
    }

    public Shard shard() {
        return new Shard(Integer.parseInt(value, 9, 11, RADIX), Integer.parseInt(value, 11, 12, RADIX));
    }

    public String saleId() {
        return value.substring(12, 20);
    }

    @Override
    public String toString() {
        return value;
    }

    private static String digits(long number, int width) {
        return Strings.padStart(Long.toString(number, RADIX), width, '0');
    }
}
