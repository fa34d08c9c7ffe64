package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;

/** One attempt to start some processes. After a failure or Ctrl-C, it kills every process that it launched. */
public final class Startup {

    private static final Duration READY_TIMEOUT = Duration.ofMinutes(3);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<ManagedProcess> launched = new ConcurrentLinkedQueue<>();
    private final long startNanos = System.nanoTime();
    private final Consumer<String> progress;

    private Startup(Consumer<String> progress) {
        this.progress = progress;
    }

    public static void allOrNothing(Consumer<String> progress, Consumer<Startup> steps) {
        Startup startup = new Startup(progress);
        ExitHook onCtrlC = new ExitHook(startup::abandon);
        try {
            steps.accept(startup);
        } catch (RuntimeException e) {
            startup.abandon();
            throw e;
        } finally {
            startup.threads.shutdown();
            onCtrlC.cancel();
        }
    }

    public void launch(List<? extends ManagedProcess> processes) {
        processes.forEach(Startup::requireFreePorts);
        Parallel.untilFirstFailure(threads, processes, process -> process.ensureRunning(() -> launched.add(process)));
    }

    /** Launches the processes and waits until each is ready. */
    public static void of(List<? extends ManagedProcess> processes) {
        allOrNothing(line -> {}, startup -> {
            startup.launch(processes);
            startup.awaitReady(processes, Map.of());
        });
    }

    /** Waits until the processes are ready, and so are the groups that they form, such as a Redis Cluster. */
    public void awaitReady(List<? extends ManagedProcess> processes, Map<String, ReadinessProbe> groups) {
        List<Runnable> waits = new ArrayList<>();
        processes.forEach(process -> waits.add(() -> awaitReady(process)));
        groups.forEach((name, probe) -> waits.add(() -> awaitReady(name, probe, processes)));
        Parallel.untilFirstFailure(threads, waits, Runnable::run);
    }

    /** Waits until a group of processes is ready, and fails at once if one of its members ends. */
    public void awaitReady(String name, ReadinessProbe probe, List<? extends ManagedProcess> members) {
        await(name, probe, members, problem -> new LauncherException(name + " " + problem + "."));
    }

    private void awaitReady(ManagedProcess process) {
        await(process.name(), process.program()::checkReady, List.of(process), process.workspace()::failure);
    }

    private void await(
            String name,
            ReadinessProbe probe,
            List<? extends ManagedProcess> members,
            Function<String, LauncherException> failure) {
        AtomicReference<String> lastReason = new AtomicReference<>();
        boolean ready = Poll.until(READY_TIMEOUT, () -> {
            members.forEach(Startup::requireAlive);
            try {
                probe.check();
                return true;
            } catch (IOException notReady) {
                lastReason.set(notReady.getMessage());
                return false;
            }
        });
        if (!ready) {
            throw failure.apply("was not ready within %d s (%s)".formatted(READY_TIMEOUT.toSeconds(), lastReason));
        }
        progress.accept("%5.1f s  %s is ready".formatted((System.nanoTime() - startNanos) / 1e9, name));
    }

    private static void requireFreePorts(ManagedProcess process) {
        for (int port : process.program().ports()) {
            if (!Loopback.isFree(port) && process.state() == ProcessState.STOPPED) {
                throw new LauncherException(
                        "Port %d, which %s needs, is taken. Free it, or move the stack with up --port."
                                .formatted(port, process.name()));
            }
        }
    }

    private static void requireAlive(ManagedProcess process) {
        if (process.state() == ProcessState.STOPPED) {
            throw process.workspace().failure("ended as it started");
        }
    }

    private void abandon() {
        // The threads are stopped first, so that none can launch a process after the others have been killed.
        threads.shutdownNow();
        threads.close();
        boolean interrupted = Thread.interrupted();
        Parallel.forEach(List.copyOf(launched), ManagedProcess::kill);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
