package dev.seckill.loadtest.demo;

import com.google.errorprone.annotations.FormatMethod;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import picocli.CommandLine.Help.Ansi;

/** Prints the demo's output. It uses colour only on a terminal. */
record DemoPrinter(PrintWriter out, Ansi ansi) {

    void heading(String title) {
        blank();
        out.println(styled("bold,cyan", title));
    }

    @FormatMethod
    void line(String format, Object... values) {
        out.println(("  " + String.format(Locale.ROOT, format, values)).stripTrailing());
    }

    @FormatMethod
    void columnTitles(String format, Object... titles) {
        out.println("  "
                + styled("faint", String.format(Locale.ROOT, format, titles).stripTrailing()));
    }

    /** Prints a line with the time since the start of the sale. */
    @FormatMethod
    void event(Instant start, String format, Object... values) {
        double seconds = Duration.between(start, Instant.now()).toMillis() / 1000.0;
        line("%+5.1f s  %s", seconds, String.format(Locale.ROOT, format, values));
    }

    void check(boolean passed, String statement) {
        line("%s %s", passed ? styled("green", "✓") : styled("red", "✗"), statement);
    }

    void conclusion(boolean good, String text) {
        blank();
        out.println(styled(good ? "bold,green" : "bold,red", text));
    }

    void blank() {
        out.println();
    }

    private String styled(String style, String text) {
        return ansi.string("@|" + style + " " + text + "|@");
    }
}
