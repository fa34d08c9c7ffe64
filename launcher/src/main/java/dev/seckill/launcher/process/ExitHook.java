package dev.seckill.launcher.process;

/** Work to do when this JVM exits, by Ctrl-C or otherwise. */
public final class ExitHook {

    private final Thread thread;

    public ExitHook(Runnable work) {
        thread = new Thread(work);
        Runtime.getRuntime().addShutdownHook(thread);
    }

    public void cancel() {
        try {
            Runtime.getRuntime().removeShutdownHook(thread);
        } catch (IllegalStateException alreadyExiting) {
            // The JVM is already exiting, so the hook can no longer be removed.
        }
    }
}
