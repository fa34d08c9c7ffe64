package dev.seckill.loadtest.warmup;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.ClassCaches;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.launcher.tools.JvmProfile;
import java.nio.file.Path;

/** Creates the stacks of tests and fault runs, which are tuned to start quickly because they do not run for long. */
public final class ShortLivedStacks {
    private ShortLivedStacks() {}

    /** Records the class caches if this build has none, and writes the stack's folder. It does not start the stack. */
    public static LocalStack create(Path folder, StackOptions options) {
        recordClassCaches();
        return LocalStack.create(folder, options).withJvmProfile(JvmProfile.SHORT_LIVED);
    }

    public static void recordClassCaches() {
        Path folder = Folders.createUnique(Path.of(System.getProperty("java.io.tmpdir")), "seckill-prime");
        ClassCaches.record(folder, WarmUpSale::on);
        Folders.deleteIfExists(folder);
    }
}
