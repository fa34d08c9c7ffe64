package dev.seckill.launcher.tools;

import dev.seckill.launcher.files.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the command for a child JVM, which runs on the same JDK as this one. */
public final class Jvm {

    public static final String QUICK_COMPILER_ONLY = "-XX:TieredStopAtLevel=1";

    private static final int FIRST_RELEASE_TO_WARN_OF_UNSAFE = 24;

    private Jvm() {}

    public static List<String> command(int heapMegabytes, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("-Xmx" + heapMegabytes + "m");
        // Several JVMs share a few cores, where concurrent collectors cost more than their shorter pauses save.
        command.add("-XX:+UseSerialGC");
        command.add("-XX:+ExitOnOutOfMemoryError");
        if (hasHugePages()) {
            // Huge pages help most in a virtual machine, where each TLB miss walks two page tables.
            command.add("-XX:+UseTransparentHugePages");
        }
        command.add("--enable-native-access=ALL-UNNAMED");
        if (Runtime.version().feature() >= FIRST_RELEASE_TO_WARN_OF_UNSAFE) {
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        command.addAll(arguments);
        return command;
    }

    private static boolean hasHugePages() {
        return TextFiles.read(Path.of("/sys/kernel/mm/transparent_hugepage/enabled"))
                .filter(modes -> !modes.contains("[never]"))
                .isPresent();
    }
}
