package dev.seckill.loadtest.fault;

import dev.seckill.launcher.stack.LocalStack;
import java.nio.file.Path;

/** One running stack for all of this module's tests, because starting it takes longer than any of them. */
public final class SharedStack {

    private static TemporaryStack temporaryStack;

    private SharedStack() {}

    public static LocalStack stack() {
        return temporaryStack().stack();
    }

    public static Path folder() {
        return temporaryStack().folder();
    }

    static synchronized TemporaryStack temporaryStack() {
        if (temporaryStack == null) {
            temporaryStack = new TemporaryStack(Path.of("target", "stacks").toAbsolutePath(), Topology.SINGLE);
            Runtime.getRuntime().addShutdownHook(new Thread(temporaryStack::close));
        }
        temporaryStack.setUp(Topology.SINGLE);
        return temporaryStack;
    }
}
