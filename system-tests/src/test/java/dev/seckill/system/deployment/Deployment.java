package dev.seckill.system.deployment;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.system.support.SharedStacks;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The Compose file's containers as processes on loopback. Their logs stay in {@code target/deployment}. */
final class Deployment {
    static final List<String> SERVICES = List.of("gateway", "seckill", "order");
    static final List<String> STORES = List.of("redis", "kafka", "mysql", "mysql-2");

    private static final Path FOLDER = Path.of("target", "deployment").toAbsolutePath();
    private static Deployment shared;

    final Addresses addresses = new Addresses();
    final Certificate certificate = Certificate.in(FOLDER);
    final Images images = new Images(addresses, certificate);

    private final Map<String, Daemon> running = new ConcurrentHashMap<>();

    private Deployment() {}

    static synchronized Deployment shared() throws IOException {
        if (shared == null) {
            SharedStacks.stopRunning();
            Folders.deleteIfExists(FOLDER);
            Files.createDirectories(FOLDER);
            shared = new Deployment();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                shared.stopNginx();
                shared.running.values().forEach(Daemon::kill);
            }));
        }
        return shared;
    }

    /** Starts those that are not running, as the Compose file has them. */
    void start(List<String> names) {
        start(names, service -> Container.named(service).environment(), false);
    }

    void start(List<String> names, Function<String, Map<String, String>> environmentOfService, boolean onlyTls) {
        Parallel.forEach(
                names.stream().filter(name -> !running.containsKey(name)).toList(), name -> {
                    Workspace workspace = workspace(name);
                    try {
                        Files.createDirectories(workspace.dataFolder());
                        run(
                                workspace,
                                switch (name) {
                                    case "redis" -> images.redis(onlyTls);
                                    case "kafka" -> images.kafka(workspace, onlyTls);
                                    case "mysql", "mysql-2" -> images.mysql(workspace);
                                    default -> images.service(name, environmentOfService.apply(name));
                                });
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    void restartNginx(List<String> gateways, String... examples) {
        stopNginx();
        run(workspace("nginx"), new Nginx(addresses, certificate, gateways, List.of(examples)));
    }

    void kill(List<String> names) {
        Parallel.forEach(
                names.stream().map(running::remove).filter(Objects::nonNull).toList(), Daemon::kill);
    }

    /** Kills them and deletes their disks. */
    void destroy(List<String> names) throws IOException {
        kill(names);
        for (String name : names) {
            Folders.deleteIfExists(workspace(name).dataFolder());
        }
    }

    /** A script of {@code deploy/mysql}, as it runs in that server's container. */
    Shell mysqlScript(String script, String server) {
        return Shell.in(Release.home(), "deploy/mysql/" + script)
                .with(images.healthCheck(server).environment());
    }

    String logOf(String name) {
        return TextFiles.read(workspace(name).logFile()).orElseThrow();
    }

    String url(String listener) {
        return Loopback.httpUrl(addresses.port(listener));
    }

    /** Not by SIGKILL, which its workers would outlive. */
    private void stopNginx() {
        Optional.ofNullable(running.remove("nginx")).ifPresent(Daemon::stop);
    }

    private void run(Workspace workspace, Program program) {
        var daemon = new Daemon(workspace, program);
        Startup.of(List.of(daemon));
        running.put(workspace.name(), daemon);
    }

    private static Workspace workspace(String name) {
        return Workspace.in(FOLDER, name);
    }
}
