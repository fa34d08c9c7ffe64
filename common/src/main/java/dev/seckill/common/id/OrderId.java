package dev.seckill.common.id;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import java.time.Instant;
import java.util.Optional;

/**
 * An order's id, of 32 letters and digits, which is WeChat Pay's limit: time (9), database (2), table (1), sale (8),
 * random (12). The id alone locates the order's row and, before that is written, its hold in Redis.
 */
public record OrderId(String value) {
    public static final int LENGTH = 32;

    private static final int RADIX = 36;

    public OrderId {
        checkArgument(isWellFormed(value), "not an order id");
    }

    public static OrderId next(SaleRef sale, Instant now) {
        return new OrderId(digits(now.toEpochMilli(), 9)
                + digits(sale.shard().database(), 2)
                + digits(sale.shard().table(), 1)
                + sale.id()
                + RandomText.mixedCase(12));
    }

    public static Optional<OrderId> parse(String text) {
        return isWellFormed(text) ? Optional.of(new OrderId(text)) : Optional.empty();
    }

    public Instant claimedAt() {
        return Instant.ofEpochMilli(claimedAtMillis(value));
    }

    /** Reads the time from an id that is already known to be well formed. */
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

    /**
     * Checks the format without a regular expression, which would be costly because each read checks an id several
     * times.
     */
    private static boolean isWellFormed(String text) {
        if (text.length() != LENGTH || text.charAt(11) > 'f' || text.charAt(12) != 's') {
            return false;
        }
        for (int at = 0; at < LENGTH; at++) {
            char symbol = text.charAt(at);
            if (!((symbol >= '0' && symbol <= '9')
                    || (symbol >= 'a' && symbol <= 'z')
                    || (at >= 20 && symbol >= 'A' && symbol <= 'Z'))) {
                return false;
            }
        }
        return true;
    }

    private static String digits(long number, int width) {
        return Strings.padStart(Long.toString(number, RADIX), width, '0');
    }
}
