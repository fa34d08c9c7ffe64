package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;

/** A change to the options of an existing stack. */
record OptionsChange(StackFolder folder, StackOptions before, StackOptions after) {

    /** Refuses a change that running processes would not see, or that would leave data behind. */
    void requireSafe(boolean running) {
        if (before.equals(after)) {
            return;
        }
        if (folder.hasData()) {
            requireKept("--ha", before.ha(), after.ha());
            requireKept("--redis", before.redis(), after.redis());
            requireKept("--mysql-servers", before.mysqlServers(), after.mysqlServers());
            if (before.redis() != RedisLayout.SINGLE) {
                // The stored configuration of a cluster or a Sentinel identifies the nodes by their ports.
                requireKept("--port", before.port(), after.port());
            }
        }
        if (running) {
            throw new LauncherException("The stack in %s is running with other options. Run ./seckill down first."
                    .formatted(folder.root()));
        }
    }

    private void requireKept(String option, Object was, Object wanted) {
        if (!was.equals(wanted)) {
            throw new LauncherException(
                    "The data in %s was made with %s %s and cannot move to %s. Use another --dir, or delete that one."
                            .formatted(folder.root(), option, was, wanted));
        }
    }
}
