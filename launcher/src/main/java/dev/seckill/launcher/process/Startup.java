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

/** One attempt to start some processes. If it fails or meets Ctrl-C, it takes back every process it launched. */
public final class Startup {

    private static final Duration READY_TIMEOUT = Duration.ofMinutes(3);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Queue<Daemon> launched = new ConcurrentLinkedQueue<>();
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

    public void launch(List<Daemon> daemons) {
        daemons.forEach(Daemon::requireFreePorts);
        Parallel.untilFirstFailure(threads, daemons, daemon -> daemon.ensureRunning(() -> launched.add(daemon)));
    }

    /** Waits for the processes, and meanwhile for named things that several of them make up. */
    public void awaitReady(List<Daemon> daemons, Map<String, Probe> groups) {
        List<Runnable> waits = new ArrayList<>();
        daemons.forEach(daemon -> waits.add(() -> awaitReady(daemon)));
        groups.forEach((name, probe) -> waits.add(() -> awaitReady(name, probe, daemons)));
        Parallel.untilFirstFailure(threads, waits, Runnable::run);
    }

    /** Waits for something that cannot become ready once one of its members has ended. */
    public void awaitReady(String name, Probe probe, List<Daemon> members) {
        await(name, probe, members, problem -> new LauncherException(name + " " + problem + "."));
    }

    private void awaitReady(Daemon daemon) {
        await(daemon.name(), daemon.program()::checkReady, List.of(daemon), daemon.workspace()::failure);
    }

    private void await(String name, Probe probe, List<Daemon> members, Function<String, LauncherException> failure) {
        AtomicReference<String> lastReason = new AtomicReference<>();
        boolean ready = Poll.until(
                () -> {
                    members.forEach(Startup::requireAlive);
                    try {
                        probe.check();
                        return true;
                    } catch (IOException notReady) {
                        lastReason.set(notReady.getMessage());
                        return false;
                    }
                },
                READY_TIMEOUT);
        if (!ready) {
            throw failure.apply("was not ready within %d s (%s)".formatted(READY_TIMEOUT.toSeconds(), lastReason));
        }
        progress.accept("%5.1f s  %s is ready".formatted((System.nanoTime() - startNanos) / 1e9, name));
    }

    private static void requireAlive(Daemon daemon) {
        if (daemon.state() == ProcessState.STOPPED) {
            throw daemon.workspace().failure("ended as it started");
        }
    }

    private void abandon() {
        // The threads end first, so that none launches a process after the sweep.
        threads.shutdownNow();
        threads.close();
        boolean interrupted = Thread.interrupted();
        Parallel.forEach(List.copyOf(launched), Daemon::kill);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
