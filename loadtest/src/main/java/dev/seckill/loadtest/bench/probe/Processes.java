package dev.seckill.loadtest.bench.probe;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Commands;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.ProcessStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Some running processes, by name. */
public record Processes(Map<String, Long> pids) {
    private static final double KIB_PER_MIB = 1024;

    /** Returns the stack's processes whose names start with one of the prefixes, or all of them if none is given. */
    public static Processes of(LocalStack stack, String... prefixes) {
        Map<String, Long> pids = new LinkedHashMap<>();
        for (ProcessStatus process : stack.status().processes()) {
            if (prefixes.length > 0 && Stream.of(prefixes).noneMatch(process.name()::startsWith)) {
                continue;
            }
            Long pid = process.pid();
            if (pid == null) {
                throw new LauncherException(
                        "%s is not running. See %s.".formatted(process.name(), stack.logFile(process.name())));
            }
            pids.put(process.name(), pid);
        }
        return new Processes(pids);
    }

    public Processes and(String name, long pid) {
        Map<String, Long> more = new LinkedHashMap<>(pids);
        more.put(name, pid);
        return new Processes(more);
    }

    public double residentMib() {
        return pids.values().stream().mapToDouble(Processes::residentMib).sum();
    }

    static double residentMib(long pid) {
        // Small containers have no ps, and macOS has no /proc.
        String kib = TextFiles.read(Path.of("/proc/" + pid + "/status"))
                .flatMap(status ->
                        status.lines().filter(line -> line.startsWith("VmRSS:")).findFirst())
                .orElseGet(() -> Commands.outputOf("ps", "-o", "rss=", "-p", Long.toString(pid)));
        return Long.parseLong(kib.replaceAll("\\D", "")) / KIB_PER_MIB;
    }

    static Duration cpu(String name, long pid) {
        return ProcessHandle.of(pid)
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow(() -> new LauncherException(
                        "Cannot read the CPU time of %s (pid %d). Has it ended?".formatted(name, pid)));
    }
}
