package dev.seckill.launcher.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A process as the operating system sees it now. {@link ProcessHandle} is not used, because it reports a zombie as
 * alive, and on Linux its start time changes when the clock is set.
 *
 * @param startId distinguishes this process from any other that has had or will have the same pid
 */
record LiveProcess(long pid, String startId, ProcessState state) {

    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    // Positions in /proc/PID/stat, counted from the field after the command's name.
    private static final int STATE = 0;
    private static final int THREADS = 17;
    private static final int START_TICKS = 19;

    static Optional<LiveProcess> find(long pid) {
        return Files.exists(BOOT_ID) ? fromProc(pid) : fromPs(pid);
    }

    private static Optional<LiveProcess> fromProc(long pid) {
        try {
            String stat = Files.readString(Path.of("/proc/" + pid + "/stat"), StandardCharsets.ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            // The main thread becomes a zombie first, but the ports stay in use until the last thread has ended.
            if (fields[STATE].matches("[ZX]") && Integer.parseInt(fields[THREADS]) <= 1) {
                return Optional.empty();
            }
            String startId = Files.readString(BOOT_ID).strip() + "/" + fields[START_TICKS];
            return Optional.of(new LiveProcess(pid, startId, stateOf(fields[STATE])));
        } catch (IOException gone) {
            return Optional.empty();
        }
    }

    static Optional<LiveProcess> fromPs(long pid) {
        String row = Commands.outputOf("ps", "-o", "state=", "-o", "lstart=", "-p", Long.toString(pid));
        if (row.isEmpty() || row.startsWith("Z")) {
            return Optional.empty();
        }
        String[] stateAndStart = row.split("\\s+", 2);
        return Optional.of(new LiveProcess(pid, stateAndStart[1], stateOf(stateAndStart[0])));
    }

    private static ProcessState stateOf(String code) {
        return code.startsWith("T") ? ProcessState.FROZEN : ProcessState.RUNNING;
    }

    /** Returns the current state of this process, or nothing if it has ended. */
    Optional<LiveProcess> refreshed() {
        return find(pid).filter(now -> now.startId.equals(startId));
    }

    void signal(String signal) {
        // This uses the shell's built-in kill, because small containers have no kill program.
        Commands.outputOf("/bin/sh", "-c", "kill -s " + signal + " " + pid);
    }
}
