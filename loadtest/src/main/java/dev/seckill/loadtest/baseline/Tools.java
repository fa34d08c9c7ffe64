package dev.seckill.loadtest.baseline;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.tools.SearchPath;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Finds the programs that only the benchmark needs. */
public final class Tools {
    private Tools() {}

    /** The script that starts the benchmark names what it found or installed in {@code SECKILL_NGINX} and its like. */
    public static String find(String program) {
        return Optional.ofNullable(System.getenv("SECKILL_" + program.toUpperCase(Locale.ROOT)))
                .or(() -> SearchPath.find(program).map(Path::toString))
                .orElseThrow(() -> new LauncherException(
                        "Cannot find %s. Install it, or run ./seckill bench, which does.".formatted(program)));
    }
}
