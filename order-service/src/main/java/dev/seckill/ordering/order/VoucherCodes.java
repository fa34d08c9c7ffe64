package dev.seckill.ordering.order;

import java.security.SecureRandom;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Codes of 79 random bits, in Crockford's base 32, which has no two symbols that look alike. */
public final class VoucherCodes {
    private static final String SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int LENGTH = 16;
    private static final Pattern FORM = Pattern.compile("[" + SYMBOLS + "]{" + LENGTH + "}");
    private static final SecureRandom RANDOM = new SecureRandom();

    private VoucherCodes() {}

    /** It starts with a letter, so that no spreadsheet takes it for a number. */
    static String next() {
        var code = new StringBuilder().append(SYMBOLS.charAt(RANDOM.nextInt(10, SYMBOLS.length())));
        RANDOM.ints(LENGTH - 1, 0, SYMBOLS.length()).forEach(symbol -> code.append(SYMBOLS.charAt(symbol)));
        return code.toString();
    }

    /** Forgives what a cashier may type: small letters, gaps, dashes, and O, I or L for a digit. */
    public static Optional<String> read(String typed) {
        String code = typed.toUpperCase(Locale.ROOT)
                .replaceAll("[\\s-]", "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        return Optional.of(code).filter(FORM.asMatchPredicate());
    }
}
