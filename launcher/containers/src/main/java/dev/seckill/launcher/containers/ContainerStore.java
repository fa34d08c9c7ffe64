package dev.seckill.launcher.containers;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.Frame;
import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.GenericContainer;

/** A store in one container, which keeps its data through stops and kills. Testcontainers removes it after the tests. */
final class ContainerStore implements ManagedProcess {
    private static final int DRAIN_SECONDS = 30;

    private final Workspace workspace;
    private final Program program;
    private volatile @Nullable String id;

    ContainerStore(Workspace workspace, Program program) {
        this.workspace = workspace;
        this.program = program;
    }

    @Override
    public Workspace workspace() {
        return workspace;
    }

    @Override
    public Program program() {
        return program;
    }

    @Override
    public Optional<Long> pid() {
        return Optional.empty();
    }

    @Override
    public ProcessState state() {
        if (id == null) {
            return ProcessState.STOPPED;
        }
        ContainerState state = docker().inspectContainerCmd(id()).exec().getState();
        if (Boolean.TRUE.equals(state.getPaused())) {
            return ProcessState.FROZEN;
        }
        return Boolean.TRUE.equals(state.getRunning()) ? ProcessState.RUNNING : ProcessState.STOPPED;
    }

    @Override
    public synchronized void ensureRunning(Runnable onLaunch) {
        switch (state()) {
            case RUNNING -> {}
            case FROZEN -> thaw();
            case STOPPED -> {
                launch();
                onLaunch.run();
            }
        }
    }

    @Override
    public synchronized void stop() {
        if (state() != ProcessState.STOPPED) {
            docker().stopContainerCmd(id()).withTimeout(DRAIN_SECONDS).exec();
        }
    }

    @Override
    public synchronized void kill() {
        if (state() != ProcessState.STOPPED) {
            docker().killContainerCmd(id()).exec();
            docker().waitContainerCmd(id()).start().awaitStatusCode(DRAIN_SECONDS, TimeUnit.SECONDS);
        }
    }

    @Override
    public void freeze() {
        docker().pauseContainerCmd(id()).exec();
    }

    @Override
    public void thaw() {
        if (state() == ProcessState.FROZEN) {
            docker().unpauseContainerCmd(id()).exec();
        }
    }

    private void launch() {
        try {
            Files.createDirectories(workspace.dataFolder());
            Files.createDirectories(workspace.logFile().getParent());
            // The file is emptied because Docker replays a container's log from its beginning.
            Files.writeString(workspace.logFile(), "");
            if (id == null) {
                create();
            } else {
                docker().startContainerCmd(id()).exec();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        docker().logContainerCmd(id())
                .withStdOut(true)
                .withStdErr(true)
                .withFollowStream(true)
                .exec(new LogCopy());
    }

    private void create() throws IOException {
        if (!DockerClientFactory.instance().isDockerAvailable()) {
            throw new LauncherException("No Docker engine answers. Start one, or test without --containers.");
        }
        GenericContainer<?> container = Images.containerOf(program);
        container.start();
        id = container.getContainerId();
    }

    private String id() {
        return requireNonNull(id, () -> name() + " has not been started");
    }

    private static DockerClient docker() {
        return DockerClientFactory.instance().client();
    }

    private final class LogCopy extends ResultCallback.Adapter<Frame> {
        @Override
        public void onNext(Frame output) {
            try {
                Files.write(workspace.logFile(), output.getPayload(), StandardOpenOption.APPEND);
            } catch (IOException e) {
                onError(e);
            }
        }
    }
}
