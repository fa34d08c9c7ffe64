package dev.seckill.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A command that runs to its end. */
public record Shell(List<String> command, Path folder, Map<String, String> environment) {
    /** The exit status, standard output and standard error of a command. */
    public record Result(int status, String out, String err) {}

    public static Shell in(Path folder, String... command) {
        return new Shell(List.of(command), folder, Map.of());
    }

    public Shell with(Map<String, String> variables) {
        Map<String, String> all = new HashMap<>(environment);
        all.putAll(variables);
        return new Shell(command, folder, all);
    }

    /** Runs the command, asserts that it succeeds, and returns its standard output. */
    public String output() {
        Result result = run("");
        assertThat(result.status()).as("the status of %s: %s", command, result).isZero();
        return result.out().strip();
    }

    public Result run(String input) {
        try {
            Path files = Files.createTempDirectory("seckill-shell");
            var builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectInput(Files.writeString(files.resolve("in"), input).toFile())
                    .redirectOutput(files.resolve("out").toFile())
                    .redirectError(files.resolve("err").toFile());
            builder.environment().putAll(environment);
            builder.environment().put("no_proxy", "*");
            Process process = builder.start();
            try {
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("that %s ends", command)
                        .isTrue();
                return new Result(
                        process.exitValue(),
                        Files.readString(files.resolve("out")),
                        Files.readString(files.resolve("err")));
            } finally {
                process.destroyForcibly();
                Folders.deleteIfExists(files);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw LauncherException.interrupted(e);
        }
    }
}
