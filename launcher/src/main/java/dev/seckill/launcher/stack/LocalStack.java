package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.FileMutex;
import dev.seckill.launcher.process.Daemon;
import dev.seckill.launcher.process.ExitHook;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.Probe;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.service.Service;
import dev.seckill.launcher.service.ServiceKind;
import dev.seckill.launcher.service.SystemHealth;
import dev.seckill.launcher.tools.Purpose;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The whole system as real processes on loopback, with its data, logs and secrets in one folder.
 *
 * <p>Processes are named {@code gateway-1}, {@code seckill-1}, {@code order-1}, {@code redis-1}, {@code mysql} and
 * {@code kafka}. They outlive this JVM unless {@link #downOnExit()} is called. Starting one that runs, or stopping one
 * that does not, does nothing. A start that fails ends the processes it launched.
 */
public final class LocalStack {

    private final StackOptions options;
    private final Secrets secrets;
    private Stores stores;
    private final Map<String, Map<String, String>> environments = new ConcurrentHashMap<>();
    private Services services;

    private Consumer<String> progress = line -> {};
    private @Nullable ExitHook downOnExit;

    private LocalStack(StackFolder folder, StackOptions options) {
        this.options = options;
        this.secrets = new Secrets(folder.secretsFile());
        this.stores = new Stores(folder, options, Purpose.LASTING);
        this.services = new Services(folder, options, stores, secrets, Purpose.LASTING);
    }

    /** Writes the folder and starts nothing. A stack that is already there keeps its data and secrets. */
    public static LocalStack create(Path dir, StackOptions options) {
        StackFolder folder = new StackFolder(dir);
        FileMutex.holding(folder.lockFile(), () -> {
            if (existsIn(dir)) {
                LocalStack existing = open(dir);
                new OptionsChange(folder, existing.options, options).requireSafe(existing.hasLiveProcess());
            }
            Secrets.generateMissing(folder.secretsFile());
            folder.optionsFile().write(options);
        });
        return new LocalStack(folder, options);
    }

    public static LocalStack open(Path dir) {
        StackFolder folder = new StackFolder(dir);
        return folder.optionsFile()
                .read()
                .map(options -> new LocalStack(folder, options))
                .orElseThrow(
                        () -> new LauncherException("There is no stack in " + folder.root() + ". Run ./seckill up."));
    }

    public static boolean existsIn(Path dir) {
        return Files.exists(new StackFolder(dir).optionsFile().path());
    }

    /** Sends a line to the listener as each part becomes ready. */
    public LocalStack reportingTo(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /** This is not stored: another command takes the stack to be a lasting one. */
    public LocalStack meantTo(Purpose purpose) {
        stores = new Stores(services.folder(), options, purpose);
        services = new Services(services.folder(), options, stores, secrets, purpose);
        return this;
    }

    /** Gives a process more environment variables whenever this object starts it. */
    public LocalStack withEnvironment(String name, Map<String, String> variables) {
        environments.put(name, variables);
        return this;
    }

    /** Takes the stack down when this JVM exits, also by Ctrl-C. */
    public LocalStack downOnExit() {
        keepOnExit();
        downOnExit = new ExitHook(this::down);
        return this;
    }

    /** Undoes {@link #downOnExit()}. */
    public void keepOnExit() {
        if (downOnExit != null) {
            downOnExit.cancel();
        }
    }

    /** Starts what is not running, and returns when the system is healthy through every gateway. */
    public void up() {
        Startup.allOrNothing(progress, startup -> {
            startAndAwait(startup, daemons());
            startup.awaitReady("the stack", new SystemHealth(gatewayUrls(), tokens().admin()), daemons());
        });
    }

    /** Starts Redis, MySQL and Kafka only. */
    public void upStores() {
        start(stores.all());
    }

    /** Stops everything and keeps the data. The services go first, so that they can drain into the stores. */
    public void down() {
        stores.all().stream()
                .filter(store -> store.state() == ProcessState.FROZEN)
                .forEach(Daemon::thaw);
        try {
            Parallel.forEach(services.all(), Daemon::stop);
        } finally {
            Parallel.forEach(stores.all(), Daemon::stop);
        }
    }

    /** Starts these in parallel and waits until they are ready. */
    public void start(String... names) {
        start(daemons(names));
    }

    /** Starts a stopped service with more Spring properties, for this run only. */
    public void start(String name, Map<String, String> extraSettings) {
        Daemon daemon = daemon(name);
        if (daemon.state() != ProcessState.STOPPED) {
            throw new LauncherException(name + " is running already, so it cannot take new settings.");
        }
        start(List.of(
                new Daemon(daemon.workspace(), service(name).overriddenBy(extraSettings), daemon.moreEnvironment())));
    }

    /** Starts these and does not wait until they are ready. */
    public void launch(String... names) {
        Startup.allOrNothing(progress, startup -> startup.launch(daemons(names)));
    }

    /** SIGTERM, then SIGKILL if it has not ended in 30 seconds. */
    public void stop(String... names) {
        Parallel.forEach(daemons(names), Daemon::stop);
    }

    /** SIGKILL. Returns when the processes are gone. */
    public void kill(String... names) {
        Parallel.forEach(daemons(names), Daemon::kill);
    }

    /** SIGSTOP. */
    public void freeze(String name) {
        daemon(name).freeze();
    }

    /** SIGCONT. */
    public void thaw(String name) {
        daemon(name).thaw();
    }

    public StackStatus status() {
        return new StackStatus(url(), daemons().stream().map(ProcessStatus::of).toList());
    }

    public StackOptions options() {
        return options;
    }

    public List<String> names() {
        return daemons().stream().map(Daemon::name).toList();
    }

    /** The first gateway, as {@code http://127.0.0.1:8080}. */
    public String url() {
        return gatewayUrls().getFirst();
    }

    public List<String> gatewayUrls() {
        return services.urls(ServiceKind.GATEWAY);
    }

    public int port(String name) {
        return daemon(name).port();
    }

    public String metricsUrl(String name) {
        return Loopback.httpUrl(service(name).metricsPort()) + "/metrics";
    }

    /** Each node as {@code host:port}, from {@code redis-1} on. */
    public List<String> redisNodes() {
        return stores.redisAddresses();
    }

    public String kafkaBootstrap() {
        return stores.kafkaBootstrap();
    }

    /** A JDBC URL with no schema. The user is root, with no password. */
    public String catalogueServer() {
        return stores.catalogueServer();
    }

    /** For each order database, its server's JDBC URL. */
    public List<String> orderDatabases() {
        return stores.orderDatabases();
    }

    /** The Spring properties that this service gets. It gets {@link Secrets#variables()} besides. */
    public Map<String, String> serviceSettings(String name) {
        return service(name).settings();
    }

    public Secrets secrets() {
        return secrets;
    }

    public Tokens tokens() {
        return new Tokens(secrets, options.settings());
    }

    public Path dataFolder(String name) {
        return daemon(name).workspace().dataFolder();
    }

    public Path logFile(String name) {
        return daemon(name).workspace().logFile();
    }

    private void start(List<Daemon> daemons) {
        Startup.allOrNothing(progress, startup -> startAndAwait(startup, daemons));
    }

    private void startAndAwait(Startup startup, List<Daemon> daemons) {
        startup.launch(daemons);
        startup.awaitReady(daemons, clusterCompletedBy(daemons));
    }

    /** A cluster cannot settle while a node is away, so only the start that completes it waits for it. */
    private Map<String, Probe> clusterCompletedBy(List<Daemon> started) {
        List<Daemon> nodes = daemons(stores.redis().stream().map(Daemon::name).toArray(String[]::new));
        boolean completed = !Collections.disjoint(nodes, started)
                && nodes.stream().allMatch(node -> node.state() == ProcessState.RUNNING);
        return stores.redisCluster()
                .filter(cluster -> completed)
                .map(cluster -> Map.<String, Probe>of("the Redis cluster", cluster))
                .orElse(Map.of());
    }

    private boolean hasLiveProcess() {
        return daemons().stream().anyMatch(daemon -> daemon.state() != ProcessState.STOPPED);
    }

    private List<Daemon> daemons() {
        return Stream.concat(services.all().stream(), stores.all().stream())
                .map(daemon -> new Daemon(
                        daemon.workspace(), daemon.program(), environments.getOrDefault(daemon.name(), Map.of())))
                .toList();
    }

    private List<Daemon> daemons(String... names) {
        return Stream.of(names).distinct().map(this::daemon).toList();
    }

    private Daemon daemon(String name) {
        return daemons().stream()
                .filter(daemon -> daemon.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new LauncherException(
                        "No process is named %s. This stack has %s.".formatted(name, String.join(", ", names()))));
    }

    private Service service(String name) {
        if (daemon(name).program() instanceof Service service) {
            return service;
        }
        throw new LauncherException(name + " is a store, and only services have settings.");
    }
}
