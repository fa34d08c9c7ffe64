package dev.seckill.system.upgrade;

import java.io.IOException;
import java.util.Locale;
import java.util.SortedSet;

/** The names that a version gives to operators and their scripts, one on a line. Later versions may only add lines. */
enum Pin {
    COMMANDS,
    JARS,
    SETTINGS,
    DOCUMENTED_SETTINGS;

    String fileName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-') + ".txt";
    }

    SortedSet<String> linesOf(Checkout version) throws IOException {
        return switch (this) {
            case COMMANDS -> Commands.of(version);
            case JARS -> Jars.of(version);
            case SETTINGS -> Settings.inCode(version);
            case DOCUMENTED_SETTINGS -> Settings.inManual(version);
        };
    }
}
