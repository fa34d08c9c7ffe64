package dev.seckill.loadtest.generator;

import dev.seckill.launcher.process.ExitHook;
import java.io.PrintWriter;
import java.time.Duration;

/** The shadow copy of a sale that a run opened. It is purged on closing or Ctrl-C, unless --keep was given. */
interface Rehearsal extends AutoCloseable {
    Rehearsal NONE = () -> {};

    static Rehearsal open(RemoteSale sale, Duration run, boolean keep, PrintWriter out) {
        sale.openRehearsal(run);
        out.println("Opened a rehearsal.");
        if (keep) {
            return NONE;
        }
        Runnable purge = () -> {
            sale.purgeRehearsal();
            out.println("Purged the rehearsal.");
        };
        ExitHook onCtrlC = new ExitHook(purge);
        return () -> {
            onCtrlC.cancel();
            purge.run();
        };
    }

    @Override
    void close();
}
