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
    private final Queue<Part> launched = new ConcurrentLinkedQueue<>();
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

    public void launch(List<? extends Part> parts) {
        parts.forEach(Startup::requireFreePorts);
        Parallel.untilFirstFailure(threads, parts, part -> part.ensureRunning(() -> launched.add(part)));
    }

    /** Launches the parts and waits until each is ready. */
    public static void of(List<? extends Part> parts) {
        allOrNothing(line -> {}, startup -> {
            startup.launch(parts);
            startup.awaitReady(parts, Map.of());
        });
    }

    /** Waits for the processes, and meanwhile for named things that several of them make up. */
    public void awaitReady(List<? extends Part> parts, Map<String, Probe> groups) {
        List<Runnable> waits = new ArrayList<>();
        parts.forEach(part -> waits.add(() -> awaitReady(part)));
        groups.forEach((name, probe) -> waits.add(() -> awaitReady(name, probe, parts)));
        Parallel.untilFirstFailure(threads, waits, Runnable::run);
    }

    /** Waits for something that cannot become ready once one of its members has ended. */
    public void awaitReady(String name, Probe probe, List<? extends Part> members) {
        await(name, probe, members, problem -> new LauncherException(name + " " + problem + "."));
    }

    private void awaitReady(Part part) {
        await(part.name(), part.program()::checkReady, List.of(part), part.workspace()::failure);
    }

    private void await(
            String name, Probe probe, List<? extends Part> members, Function<String, LauncherException> failure) {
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

    private static void requireFreePorts(Part part) {
        for (int port : part.program().ports()) {
            if (!Loopback.isFree(port) && part.state() == ProcessState.STOPPED) {
                throw new LauncherException(
                        "Port %d, which %s needs, is taken. Free it, or move the stack with up --port."
                                .formatted(port, part.name()));
            }
        }
    }

    private static void requireAlive(Part part) {
        if (part.state() == ProcessState.STOPPED) {
            throw part.workspace().failure("ended as it started");
        }
    }

    private void abandon() {
        // The threads end first, so that none launches a process after the sweep.
        threads.shutdownNow();
        threads.close();
        boolean interrupted = Thread.interrupted();
        Parallel.forEach(List.copyOf(launched), Part::kill);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
