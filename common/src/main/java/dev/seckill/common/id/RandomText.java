package dev.seckill.common.id;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/** Text that cannot be guessed, in letters and digits only. */
public final class RandomText {
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int LOWER_CASE_SYMBOLS = 36;
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomText() {}

    public static String lowerCase(int length) {
        return of(length, LOWER_CASE_SYMBOLS);
    }

    public static String mixedCase(int length) {
        return of(length, ALPHABET.length());
    }

    private static String of(int length, int symbols) {
        // All the bytes are drawn in one call, because each call takes the generator's lock. Two bytes for each
        // character keep the modulo bias negligible.
        var bytes = ByteBuffer.allocate(length * Character.BYTES);
        RANDOM.nextBytes(bytes.array());
        var text = new StringBuilder(length);
        while (bytes.hasRemaining()) {
            text.append(ALPHABET.charAt(bytes.getChar() % symbols));
        }
        return text.toString();
    }
}
