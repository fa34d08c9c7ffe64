package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.FileMutex;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A background process of the stack. Its state is kept on disk, so a later command can inspect or stop it. */
public record Daemon(Workspace workspace, Program program, LaunchOptions options) implements ManagedProcess {
    private static final Duration DRAIN_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration SIGNAL_TIMEOUT = Duration.ofSeconds(30);

    public Daemon(Workspace workspace, Program program) {
        this(workspace, program, LaunchOptions.NONE);
    }

    @Override
    public Optional<Long> pid() {
        return process().map(LiveProcess::pid);
    }

    @Override
    public ProcessState state() {
        return process().map(LiveProcess::state).orElse(ProcessState.STOPPED);
    }

    @Override
    public void stop() {
        process().ifPresent(process -> {
            process.signal("TERM");
            // A frozen process cannot act on SIGTERM until it is woken.
            process.signal("CONT");
            if (!Poll.until(DRAIN_TIMEOUT, () -> process.refreshed().isEmpty())) {
                kill(process);
            }
        });
    }

    @Override
    public void kill() {
        process().ifPresent(this::kill);
    }

    @Override
    public void freeze() {
        changeState("STOP", ProcessState.FROZEN);
    }

    @Override
    public void thaw() {
        changeState("CONT", ProcessState.RUNNING);
    }

    @Override
    public void ensureRunning(Runnable onLaunch) {
        FileMutex.holding(workspace.lockFile(), () -> {
            switch (state()) {
                case RUNNING -> {}
                case FROZEN -> thaw();
                case STOPPED -> {
                    launch();
                    onLaunch.run();
                }
            }
        });
    }

    private void launch() throws IOException {
        Files.createDirectories(workspace.dataFolder());
        program.prepare(workspace);
        Map<String, String> environment = new HashMap<>(program.environment());
        environment.putAll(options.environment());
        Process child = workspace.spawn(
                Stream.concat(options.commandPrefix().stream(), program.command(workspace).stream())
                        .toList(),
                environment);
        try {
            pidFile().write(LiveProcess.find(child.pid()).orElseThrow(() -> workspace.failure("ended as it started")));
        } catch (IOException | RuntimeException e) {
            // Without its pid file nothing could stop it later.
            child.destroyForcibly();
            throw e;
        }
    }

    private void kill(LiveProcess process) {
        process.signal("KILL");
        if (!Poll.until(SIGNAL_TIMEOUT, () -> process.refreshed().isEmpty())) {
            throw new LauncherException("%s (pid %d) outlived SIGKILL.".formatted(name(), process.pid()));
        }
    }

    private void changeState(String signal, ProcessState wanted) {
        process()
                .orElseThrow(() -> new LauncherException(name() + " is not running."))
                .signal(signal);
        if (!Poll.until(SIGNAL_TIMEOUT, () -> state() == wanted)) {
            throw new LauncherException("%s is %s after SIG%s.".formatted(name(), state(), signal));
        }
    }

    private Optional<LiveProcess> process() {
        return pidFile().liveProcess();
    }

    private PidFile pidFile() {
        return new PidFile(workspace.pidFile());
    }
}
