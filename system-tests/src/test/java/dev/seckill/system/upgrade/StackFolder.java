package dev.seckill.system.upgrade;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.ExitHook;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.tools.Home;
import dev.seckill.system.support.SharedStacks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A stack's folder that the launchers of two versions take turns on. Closing it takes the stack down. */
final class StackFolder implements AutoCloseable {
    private final Path path;
    private final ExitHook downOnExit = new ExitHook(this::down);

    /** Stops the stack that other tests share, and discards what an earlier run left in the folder. */
    StackFolder(String name) throws IOException {
        path = Home.resolve("system-tests/target/stacks/" + name);
        SharedStacks.stopRunning();
        down();
        Folders.deleteIfExists(path);
        Files.createDirectories(path);
    }

    Path path() {
        return path;
    }

    /** Runs a command of that version's {@code ./seckill} on this stack. */
    void run(Checkout version, String... arguments) {
        version.seckill(Stream.concat(Stream.of(arguments), Stream.of("--dir", path.toString()))
                        .toArray(String[]::new))
                .output();
    }

    @Override
    public void close() {
        down();
        downOnExit.cancel();
    }

    /** With {@code --containers} this JVM would look for the stores in Docker, so the command line stops them. */
    private void down() {
        if (LocalStack.existsIn(path)) {
            run(Checkout.current(), "down");
        }
    }
}
