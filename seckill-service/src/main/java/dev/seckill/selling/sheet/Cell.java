package dev.seckill.selling.sheet;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;

/**
 * A cell of an uploaded file, as text.
 *
 * @param isDate whether a workbook stores it as a date or a time, in which case the text is in ISO 8601
 */
record Cell(String raw, boolean isDate) {

    static final Cell EMPTY = new Cell("", false);

    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\u200b\ufeff"));

    String trimmed() {
        return PADDING.trimFrom(raw);
    }

    boolean isEmpty() {
        return trimmed().isEmpty();
    }

    /** Returns the text with full-width digits and punctuation, and every kind of space, made plain. */
    String plain() {
        return Normalizer.normalize(trimmed(), Normalizer.Form.NFKC);
    }
}
