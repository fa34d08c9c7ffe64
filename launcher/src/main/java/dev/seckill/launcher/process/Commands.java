package dev.seckill.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;

/** Runs commands that end at once. */
public final class Commands {

    private Commands() {}

    /** What the command prints, worded the same whatever the user's language and time zone. */
    public static String outputOf(String... command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(Redirect.DISCARD);
        builder.environment().putAll(Map.of("LC_ALL", "C", "TZ", "UTC"));
        try (InputStream output = builder.start().getInputStream()) {
            return new String(output.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
