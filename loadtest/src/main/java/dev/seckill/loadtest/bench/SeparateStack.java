package dev.seckill.loadtest.bench;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.receiver.EventReceiver;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An empty stack for one row. Its data is deleted when it is closed, and its logs stay. */
record SeparateStack(Path folder, BenchContext context) implements AutoCloseable {

    /** Stops the main stack first, so that its background work is not measured. */
    static SeparateStack start(BenchContext main, String name, Map<String, String> moreSettings) {
        main.stopStack();
        StackOptions options = StackOptions.onFreePorts();
        Map<String, String> settings = new HashMap<>(main.stack.options().settings());
        settings.putAll(moreSettings);
        settings.put(EventReceiver.SETTING, EventReceiver.urlFor(options));
        Path folder = main.workFolder.resolveSibling("stack-" + name);
        var separate = new SeparateStack(folder, main.on(LocalStack.create(folder, options.withSettings(settings))));
        try {
            // It takes its ports at once, so that the next stack cannot choose the same ones.
            separate.context.seckill();
        } catch (RuntimeException e) {
            separate.close();
            throw e;
        }
        return separate;
    }

    @Override
    public void close() {
        try {
            context.close();
        } finally {
            discard(context.stack, folder);
        }
    }

    /** Stops the stack in that folder and deletes its data, even after Ctrl-C. */
    static void discard(LocalStack stack, Path folder) {
        CtrlCHandler.uninterruptibly(stack::down);
        Folders.deleteIfExists(folder.resolve("data"));
    }
}
