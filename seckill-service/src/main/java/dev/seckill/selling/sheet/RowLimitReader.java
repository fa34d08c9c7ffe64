package dev.seckill.selling.sheet;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;

/** Refuses a row of a CSV file that is far longer than a sale can need, before the parser has kept millions of cells for it. */
final class RowLimitReader extends FilterReader {

    private static final int CHARACTERS_MAX = 256 << 10;

    private int readInRow;

    RowLimitReader(Reader text) {
        super(text);
    }

    void startRow() {
        readInRow = 0;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int read = super.read(buffer, offset, length);
        readInRow += Math.max(0, read);
        if (readInRow > CHARACTERS_MAX) {
            throw new IOException("The row has more than " + CHARACTERS_MAX + " characters");
        }
        return read;
    }
}
