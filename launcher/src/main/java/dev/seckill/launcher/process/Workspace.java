package dev.seckill.launcher.process;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.LogTail;
import dev.seckill.launcher.files.SearchPath;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The files of one named process. Its commands run in the data folder and write to the log. */
public record Workspace(String name, Path dataFolder, Path logFile, Path pidFile, Path lockFile) {

    private static final int LOG_LINES_ON_FAILURE = 30;

    /** Creates the workspace of a process that belongs to no stack, with all its files in one folder. */
    public static Workspace in(Path parent, String name) {
        Path home = parent.toAbsolutePath().resolve(name);
        return new Workspace(name, home, home.resolve("output.log"), home.resolve("pid"), home.resolve("lock"));
    }

    /** Runs a one-off command, such as the one that creates a server's files, to its end. */
    public void runSetUp(List<String> command) throws IOException {
        // MariaDB deletes every temporary table in TMPDIR when it starts, so servers must not share that folder.
        Process setUp = spawn(command, Map.of("TMPDIR", dataFolder.toString()));
        try {
            if (setUp.waitFor() != 0) {
                throw failure("could not create its files");
            }
        } catch (InterruptedException e) {
            List<ProcessHandle> children = setUp.descendants().toList();
            setUp.destroyForcibly().onExit().join();
            children.forEach(ProcessHandle::destroyForcibly);
            throw LauncherException.interrupted(e);
        }
    }

    Process spawn(List<String> command, Map<String, String> environment) throws IOException {
        Files.createDirectories(logFile.getParent());
        ProcessBuilder builder = new ProcessBuilder(inOwnSession(command))
                .directory(dataFolder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectOutput(Redirect.appendTo(logFile.toFile()))
                .redirectErrorStream(true);
        builder.environment().putAll(environment);
        return builder.start();
    }

    LauncherException failure(String what) {
        return new LauncherException(
                "%s %s. The end of %s:%n%s".formatted(name, what, logFile, LogTail.of(logFile, LOG_LINES_ON_FAILURE)));
    }

    /**
     * Runs the command in a new session, so that Ctrl-C or closing the terminal does not stop it. On macOS, which has
     * no setsid program, Perl makes the call.
     */
    private static List<String> inOwnSession(List<String> command) {
        List<String> detached = new ArrayList<>(SearchPath.find("setsid")
                .map(setsid -> List.of(setsid.toString()))
                .orElse(List.of("perl", "-MPOSIX=setsid", "-e", "setsid; exec { $ARGV[0] } @ARGV; die $!", "--")));
        detached.addAll(command);
        return detached;
    }
}
