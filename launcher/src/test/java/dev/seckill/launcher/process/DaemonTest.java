package dev.seckill.launcher.process;

import static dev.seckill.launcher.process.ProcessState.FROZEN;
import static dev.seckill.launcher.process.ProcessState.RUNNING;
import static dev.seckill.launcher.process.ProcessState.STOPPED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.seckill.launcher.files.SearchPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class DaemonTest {

    private static final String SERVES = "touch ready; exec sleep 60";
    private static final String NEVER_READY = "exec sleep 60";

    private final List<Daemon> daemons = new ArrayList<>();

    @TempDir
    Path dir;

    @AfterEach
    void killAll() {
        daemons.forEach(Daemon::kill);
    }

    @Test
    void twoStartsAtOnceMakeOneProcess() {
        Daemon daemon = daemon("server", "echo started; " + SERVES);

        Parallel.forEach(List.of(daemon, daemon), DaemonTest::start);

        assertThat(daemon.workspace().logFile()).hasContent("started");
    }

    @Test
    void frozenProcessStillGetsToDrain() {
        Daemon daemon = daemon("server", "trap 'echo drained; exit' TERM; touch ready; while :; do sleep 0.1; done");
        start(daemon);
        daemon.freeze();
        assertThat(daemon.state()).isEqualTo(FROZEN);

        daemon.stop();

        assertThat(daemon.state()).isEqualTo(STOPPED);
        assertThat(daemon.workspace().logFile()).hasContent("drained");
    }

    @Test
    void strangerWhoInheritedThePidIsLeftAlone() throws IOException {
        Daemon stranger = daemon("stranger", SERVES);
        start(stranger);
        Daemon longGone = daemon("long-gone", SERVES);
        Files.writeString(longGone.workspace().pidFile(), stranger.pid().orElseThrow() + "\nan earlier birth\n");

        longGone.kill();

        assertThat(longGone.state()).isEqualTo(STOPPED);
        assertThat(stranger.state()).isEqualTo(RUNNING);
    }

    @Test
    void zombieCountsAsGone() throws IOException {
        Daemon parentThatNeverReaps = daemon("parent", "sleep 60 & echo $! > child; " + SERVES);
        start(parentThatNeverReaps);
        long child =
                Long.parseLong(Files.readString(dir.resolve("parent/child")).strip());

        LiveProcess.find(child).orElseThrow().signal("KILL");

        await().until(() -> LiveProcess.find(child).isEmpty());
    }

    @Test
    void psTellsTheSameStoryWhereThereIsNoProcFolder() {
        assumeTrue(SearchPath.find("ps").isPresent());
        Daemon daemon = daemon("server", SERVES);
        start(daemon);
        long pid = daemon.pid().orElseThrow();
        LiveProcess running = LiveProcess.fromPs(pid).orElseThrow();
        assertThat(running.state()).isEqualTo(RUNNING);

        daemon.freeze();
        assertThat(LiveProcess.fromPs(pid)).contains(new LiveProcess(pid, running.startId(), FROZEN));

        daemon.kill();
        assertThat(LiveProcess.fromPs(pid)).isEmpty();
    }

    @Test
    void failedStartShowsTheLogAndEndsOnlyWhatItLaunched() {
        Daemon earlier = daemon("earlier", SERVES);
        Daemon slow = daemon("slow", NEVER_READY);
        Daemon broken = daemon("broken", "echo 'no space left'; exit 1");
        start(earlier);

        assertThatThrownBy(() -> start(earlier, slow, broken))
                .hasMessageStartingWith("broken ended as it started")
                .hasMessageEndingWith("no space left");

        assertThat(slow.state()).isEqualTo(STOPPED);
        assertThat(earlier.state()).isEqualTo(RUNNING);
    }

    private static void start(Daemon... daemons) {
        Startup.allOrNothing(line -> {}, startup -> {
            startup.launch(List.of(daemons));
            startup.awaitReady(List.of(daemons), Map.of());
        });
    }

    private Daemon daemon(String name, String script) {
        Path data = dir.resolve(name);
        Workspace workspace = new Workspace(
                name, data, dir.resolve(name + ".log"), dir.resolve(name + ".pid"), dir.resolve(name + ".lock"));
        daemons.add(new Daemon(workspace, new ShellScript(script, data.resolve("ready"))));
        return daemons.getLast();
    }

    private record ShellScript(String script, Path readySign) implements Program {

        @Override
        public List<Integer> ports() {
            return List.of();
        }

        @Override
        public List<String> command(Workspace workspace) {
            return List.of("sh", "-c", script);
        }

        @Override
        public void checkReady() throws IOException {
            Files.readString(readySign);
        }
    }
}
