package dev.seckill.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;

/** Runs short external commands. */
public final class Commands {

    private Commands() {}

    /** Returns the command's standard output. The locale and time zone are fixed so that it can be parsed. */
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
