package dev.seckill.ordering.order;

import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Generates and parses voucher codes of 79 random bits, in Crockford's base 32, which has no look-alike symbols. */
public final class VoucherCodes {
    private static final String SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int LENGTH = 16;
    private static final Pattern FORM = Pattern.compile("[" + SYMBOLS + "]{" + LENGTH + "}");
    /** Modifier letters count as separators, because a Japanese keyboard types a dash as one. */
    private static final String SEPARATORS = "[^\\p{Lu}\\p{Ll}\\p{Lo}\\p{N}]";

    private static final SecureRandom RANDOM = new SecureRandom();

    private VoucherCodes() {}

    /** Returns a new code. It starts with a letter, so that no spreadsheet reads it as a number. */
    static String next() {
        var code = new StringBuilder().append(SYMBOLS.charAt(RANDOM.nextInt(10, SYMBOLS.length())));
        RANDOM.ints(LENGTH - 1, 0, SYMBOLS.length()).forEach(symbol -> code.append(SYMBOLS.charAt(symbol)));
        return code.toString();
    }

    /**
     * Normalises a code that was typed or pasted. It accepts lower case, full-width characters, any spaces, dashes and other
     * punctuation, and O, I or L in place of a digit.
     */
    public static Optional<String> read(String typed) {
        String code = Normalizer.normalize(typed, Normalizer.Form.NFKC)
                .toUpperCase(Locale.ROOT)
                .replaceAll(SEPARATORS, "")
                .replace('O', '0')
                .replaceAll("[IL]", "1");
        return Optional.of(code).filter(FORM.asMatchPredicate());
    }
}
