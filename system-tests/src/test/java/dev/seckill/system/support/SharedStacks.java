package dev.seckill.system.support;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.warmup.ShortLivedStacks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Keeps one stack up at a time. Its folder, with the logs, stays in {@code target/stacks} until the next run. */
public final class SharedStacks {
    private static final Path FOLDER = Path.of("target", "stacks").toAbsolutePath();

    private static String runningName = "";
    private static LocalStack running;

    private SharedStacks() {}

    public static synchronized LocalStack named(String name, UnaryOperator<StackOptions> shape) throws IOException {
        if (!name.equals(runningName)) {
            stopRunning();
            Path folder = FOLDER.resolve(name);
            discard(folder);
            running = ShortLivedStacks.create(folder, shape.apply(StackOptions.onFreePorts()))
                    .downOnExit();
            runningName = name;
        }
        return running;
    }

    public static synchronized void stopRunning() {
        if (running != null) {
            running.down();
        }
        running = null;
        runningName = "";
    }

    private static void discard(Path folder) throws IOException {
        if (LocalStack.existsIn(folder)) {
            LocalStack.open(folder).down();
            Folders.deleteIfExists(folder);
        }
    }
}
