package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.FileMutex;
import dev.seckill.launcher.process.ExitHook;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.Part;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.service.ServiceKind;
import dev.seckill.launcher.service.SystemHealth;
import dev.seckill.launcher.tools.Purpose;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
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
    private Parts parts;

    private Consumer<String> progress = line -> {};
    private @Nullable ExitHook downOnExit;

    private LocalStack(StackFolder folder, StackOptions options) {
        this.options = options;
        this.secrets = new Secrets(folder.secretsFile());
        this.parts = partsOf(folder, Purpose.LASTING, new ConcurrentHashMap<>());
    }

    /** Writes the folder and starts nothing. A stack that is already there keeps its data and secrets. */
    public static LocalStack create(Path dir, StackOptions options) {
        StackFolder folder = new StackFolder(dir);
        FileMutex.holding(folder.lockFile(), () -> {
            if (existsIn(dir)) {
                LocalStack existing = open(dir);
                new OptionsChange(folder, existing.options, options).requireSafe(existing.parts.anyIsAlive());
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
        parts = partsOf(parts.services().folder(), purpose, parts.environments());
        return this;
    }

    /** Gives a process more environment variables whenever this object starts it. */
    public LocalStack withEnvironment(String name, Map<String, String> variables) {
        parts.environments().put(name, variables);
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
            startAndAwait(startup, parts.all());
            startup.awaitReady("the stack", new SystemHealth(gatewayUrls(), tokens().admin()), parts.all());
        });
    }

    /** Starts Redis, MySQL and Kafka only. */
    public void upStores() {
        start(parts.stores().all());
    }

    /** Stops everything and keeps the data. The services go first, so that they can drain into the stores. */
    public void down() {
        parts.stores().all().stream()
                .filter(store -> store.state() == ProcessState.FROZEN)
                .forEach(Part::thaw);
        try {
            Parallel.forEach(parts.services().all(), Part::stop);
        } finally {
            Parallel.forEach(parts.stores().all(), Part::stop);
        }
    }

    /** Starts these in parallel and waits until they are ready. */
    public void start(String... names) {
        start(parts.named(names));
    }

    /** Starts a stopped service with more Spring properties, for this run only. */
    public void start(String name, Map<String, String> extraSettings) {
        if (parts.get(name).state() != ProcessState.STOPPED) {
            throw new LauncherException(name + " is running already, so it cannot take new settings.");
        }
        start(List.of(parts.serviceWith(name, extraSettings)));
    }

    /** Starts these and does not wait until they are ready. */
    public void launch(String... names) {
        Startup.allOrNothing(progress, startup -> startup.launch(parts.named(names)));
    }

    /** SIGTERM, then SIGKILL if it has not ended in 30 seconds. */
    public void stop(String... names) {
        Parallel.forEach(parts.named(names), Part::stop);
    }

    /** SIGKILL. Returns when the processes are gone. */
    public void kill(String... names) {
        Parallel.forEach(parts.named(names), Part::kill);
    }

    /** SIGSTOP. */
    public void freeze(String name) {
        parts.get(name).freeze();
    }

    /** SIGCONT. */
    public void thaw(String name) {
        parts.get(name).thaw();
    }

    public StackStatus status() {
        return new StackStatus(
                url(), parts.all().stream().map(ProcessStatus::of).toList());
    }

    public StackOptions options() {
        return options;
    }

    public List<String> names() {
        return parts.names();
    }

    /** The first gateway, as {@code http://127.0.0.1:8080}. */
    public String url() {
        return gatewayUrls().getFirst();
    }

    public List<String> gatewayUrls() {
        return parts.services().urls(ServiceKind.GATEWAY);
    }

    public int port(String name) {
        return parts.get(name).port();
    }

    public boolean hasFreePorts() {
        return parts.all().stream()
                .flatMap(part -> part.program().ports().stream())
                .allMatch(Loopback::isFree);
    }

    public String metricsUrl(String name) {
        return Loopback.httpUrl(parts.service(name).metricsPort()) + "/metrics";
    }

    /** Each node as {@code host:port}, from {@code redis-1} on. */
    public List<String> redisNodes() {
        return parts.stores().redisAddresses();
    }

    public String kafkaBootstrap() {
        return parts.stores().kafkaBootstrap();
    }

    /** A JDBC URL with no schema. The user is root, with no password. */
    public String catalogueServer() {
        return parts.stores().catalogueServer();
    }

    /** For each order database, its server's JDBC URL. */
    public List<String> orderDatabases() {
        return parts.stores().orderDatabases();
    }

    /** The Spring properties that this service gets. It gets {@link Secrets#variables()} besides. */
    public Map<String, String> serviceSettings(String name) {
        return parts.service(name).settings();
    }

    public Secrets secrets() {
        return secrets;
    }

    public Tokens tokens() {
        return new Tokens(secrets, options.settings());
    }

    public Path dataFolder(String name) {
        return parts.get(name).workspace().dataFolder();
    }

    public Path logFile(String name) {
        return parts.get(name).workspace().logFile();
    }

    private void start(List<Part> some) {
        Startup.allOrNothing(progress, startup -> startAndAwait(startup, some));
    }

    private void startAndAwait(Startup startup, List<Part> some) {
        startup.launch(some);
        startup.awaitReady(some, parts.clusterCompletedBy(some));
    }

    private Parts partsOf(StackFolder folder, Purpose purpose, Map<String, Map<String, String>> environments) {
        var stores = new Stores(folder, options, purpose);
        return new Parts(new Services(folder, options, stores, secrets, purpose), stores, environments);
    }
}
