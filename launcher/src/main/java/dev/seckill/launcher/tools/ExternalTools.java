package dev.seckill.launcher.tools;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.SearchPath;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;

/** Finds the programs that only the benchmark and the tests need, such as nginx and wrk. */
public final class ExternalTools {
    private ExternalTools() {}

    /** Prefers the path that {@code ./seckill} passes in a variable such as {@code SECKILL_NGINX}. */
    public static String find(String program) {
        return Optional.ofNullable(System.getenv("SECKILL_" + program.toUpperCase(Locale.ROOT)))
                .or(() -> SearchPath.find(program).map(Path::toString))
                .orElseThrow(() -> new LauncherException(
                        "Cannot find %s. Install it, or run ./seckill bench, which does.".formatted(program)));
    }
}
