package dev.seckill.loadtest.load;

import dev.seckill.launcher.process.ExitHook;
import java.io.PrintWriter;
import java.time.Duration;

/** A shadow twin that a run opened. Closing purges it, and so does Ctrl-C, unless it is to be kept. */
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
