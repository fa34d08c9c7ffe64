package dev.seckill.loadtest.bench.probe;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Inspects running JVMs with the JDK's {@code jcmd} tool. */
public final class Jcmd {
    private static final Pattern HEAP_TOTAL = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");

    private Jcmd() {}

    /** Triggers a full garbage collection, and returns the size of the objects that survive it. */
    public static double liveHeapMib(long pid) {
        Matcher total = HEAP_TOTAL.matcher(run(pid, "GC.class_histogram"));
        if (!total.find()) {
            throw new LauncherException("jcmd cannot read the heap of process " + pid + ".");
        }
        return Long.parseLong(total.group(1)) / (double) (1 << 20);
    }

    public static void startRecording(long pid, String name) {
        String said = run(pid, "JFR.start", "name=" + name, "settings=profile");
        if (!said.contains("Started recording")) {
            throw new LauncherException("jcmd cannot record process %d: %s".formatted(pid, said));
        }
    }

    public static void saveRecording(long pid, String name, Path file) {
        String said = run(pid, "JFR.stop", "name=" + name, "filename=\"" + file + "\"");
        if (Files.notExists(file)) {
            throw new LauncherException("jcmd did not write %s: %s".formatted(file, said));
        }
    }

    private static String run(long pid, String... command) {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        return Commands.outputOf(Stream.concat(Stream.of(jcmd, Long.toString(pid)), Stream.of(command))
                .toArray(String[]::new));
    }
}
