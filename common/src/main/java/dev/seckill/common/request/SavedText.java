package dev.seckill.common.request;

import dev.seckill.common.problem.Problem;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.BOMDetector;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.ml.chardetect.MojibusterEncodingDetector;

/** The text of a file, in whichever encoding a spreadsheet or an editor saved it. */
public final class SavedText {
    private final byte[] bytes;
    private final EncodingDetector detector;

    public SavedText(byte[] bytes) throws IOException {
        // The detector gets the whole file, because the first letter that is not ASCII may be in its last row.
        var statistics = new MojibusterEncodingDetector();
        this.bytes = bytes;
        this.detector = new CompositeEncodingDetector(
                List.of(new BOMDetector(), (head, metadata, context) -> statistics.detect(bytes)));
    }

    /** Opens the text from its start, after any byte order mark. Bytes that cannot be decoded are read as U+FFFD. */
    public BufferedReader open() throws IOException {
        try {
            return new AutoDetectReader(new ByteArrayInputStream(bytes), new Metadata(), detector);
        } catch (TikaException e) {
            throw Problem.invalid("body", "is not text; save the file as CSV in UTF-8")
                    .toException();
        }
    }
}
