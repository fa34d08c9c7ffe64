package dev.seckill.launcher.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.LogTail;
import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "logs", description = "Print one process's log, or the end of every log.")
final class LogsCommand extends StackCommand implements Runnable {

    private static final int LINES_OF_EACH = 20;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "As status lists it, such as order-1 or kafka.")
    private @Nullable String name;

    @Override
    public void run() {
        LocalStack stack = stack();
        if (name == null) {
            stack.names().stream().map(stack::logFile).filter(Files::exists).forEach(this::printEnd);
        } else if (Files.exists(stack.logFile(name))) {
            printWhole(stack.logFile(name));
        } else {
            throw new LauncherException(name + " has no log, because it has never run.");
        }
    }

    private void printEnd(Path log) {
        out().printf("==> %s <==%n%s%n%n", log, LogTail.of(log, LINES_OF_EACH));
    }

    private void printWhole(Path log) {
        try (Reader text = new InputStreamReader(Files.newInputStream(log), UTF_8)) {
            text.transferTo(out());
            out().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
