package dev.seckill.launcher.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.LauncherException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;

/** Runs short external commands. */
public final class Commands {

    private Commands() {}

    /** Runs the command to its end and returns all that it printed. If it fails, the exception quotes that. */
    public static String run(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            if (process.waitFor() != 0) {
                throw new LauncherException(String.join(" ", command) + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }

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
