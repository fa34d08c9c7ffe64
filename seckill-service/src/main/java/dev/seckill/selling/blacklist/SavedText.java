package dev.seckill.selling.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.common.problem.Problem;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Finds the encoding of a file as a spreadsheet or an editor saved it. */
final class SavedText {
    private static final Charset CHINESE = Charset.forName("GB18030");
    private static final Charset WESTERN = Charset.forName("windows-1252");

    private final byte[] bytes;
    private final Charset charset;

    SavedText(byte[] bytes) {
        this.bytes = bytes;
        if (startsWith('P', 'K', 3, 4) || startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
            throw Problem.invalid("body", "is a workbook or an archive; save the sheet as CSV")
                    .raise();
        }
        this.charset = detect();
    }

    /** From the start, after any byte order mark. Bytes that are no text read as U+FFFD. */
    BufferedReader open() throws IOException {
        var reader = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(bytes), charset));
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        return reader;
    }

    private Charset detect() {
        if (startsWith(0xff, 0xfe) || (bytes.length > 1 && bytes[0] != 0 && bytes[1] == 0)) {
            return StandardCharsets.UTF_16LE;
        }
        if (startsWith(0xfe, 0xff) || startsWith(0)) {
            return StandardCharsets.UTF_16BE;
        }
        if (startsWith(0xef, 0xbb, 0xbf) || isValid(UTF_8)) {
            return UTF_8;
        }
        return looksChinese() ? CHINESE : WESTERN;
    }

    private boolean isValid(Charset candidate) {
        try (var reader = new InputStreamReader(new ByteArrayInputStream(bytes), candidate.newDecoder())) {
            reader.transferTo(Writer.nullWriter());
            return true;
        } catch (IOException malformed) {
            return false;
        }
    }

    /** Common Chinese characters are two high bytes, where an accented letter stands alone among ASCII ones. */
    private boolean looksChinese() {
        int balance = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] < 0) {
                i++;
                balance += i < bytes.length && bytes[i] < 0 ? 1 : -1;
            }
        }
        return balance >= 0 && isValid(CHINESE);
    }

    private boolean startsWith(int... mark) {
        return bytes.length >= mark.length && IntStream.range(0, mark.length).allMatch(i -> bytes[i] == (byte) mark[i]);
    }
}
