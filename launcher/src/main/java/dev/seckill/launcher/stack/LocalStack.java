package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.FileMutex;
import dev.seckill.launcher.process.ExitHook;
import dev.seckill.launcher.process.LaunchOptions;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.ManagedProcess;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.process.Startup;
import dev.seckill.launcher.service.ServiceKind;
import dev.seckill.launcher.service.SystemHealth;
import dev.seckill.launcher.standin.StandInKeys;
import dev.seckill.launcher.tools.JvmProfile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The whole system as real processes on loopback, with its data, logs and secrets in one folder.
 *
 * <p>Processes are named {@code gateway-1}, {@code seckill-1}, {@code order-1}, {@code redis-1}, {@code mysql},
 * {@code kafka} and {@code stand-ins}. They outlive this JVM unless {@link #downOnExit()} is called. Starting one that runs, or stopping one
 * that does not, does nothing. A start that fails ends the processes it launched.
 */
public final class LocalStack {

    private final StackOptions options;
    private final Secrets secrets;
    private StackProcesses processes;

    private Consumer<String> progress = line -> {};
    private @Nullable ExitHook downOnExit;

    private LocalStack(StackFolder folder, StackOptions options) {
        this.options = options;
        this.secrets = new Secrets(folder.secretsFile());
        this.processes = processesOf(folder, JvmProfile.LONG_RUNNING, new ConcurrentHashMap<>());
    }

    /** Writes the stack's folder without starting anything. An existing stack keeps its data and secrets. */
    public static LocalStack create(Path dir, StackOptions options) {
        StackFolder folder = new StackFolder(dir);
        FileMutex.holding(folder.lockFile(), () -> {
            if (existsIn(dir)) {
                LocalStack existing = open(dir);
                new OptionsChange(folder, existing.options, options).requireSafe(existing.processes.anyIsAlive());
            }
            Secrets.generateMissing(folder.secretsFile());
            StandInKeys.generateIfMissing(folder.standInKeysFile());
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

    /** Sends a line to the listener as each process becomes ready. */
    public LocalStack reportingTo(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /** Sets how the JVMs are tuned. The profile is not stored, so later commands use the long-running one. */
    public LocalStack withJvmProfile(JvmProfile jvmProfile) {
        processes = processesOf(processes.services().folder(), jvmProfile, processes.launchOptions());
        return this;
    }

    /** Gives a process more environment variables whenever this object starts it. */
    public LocalStack withEnvironment(String name, Map<String, String> variables) {
        processes
                .launchOptions()
                .put(
                        name,
                        new LaunchOptions(
                                variables, processes.launchOptionsOf(name).commandPrefix()));
        return this;
    }

    /** Runs a process through another program whenever this object starts it. */
    public void setCommandPrefix(String name, List<String> prefix) {
        processes
                .launchOptions()
                .put(name, new LaunchOptions(processes.launchOptionsOf(name).environment(), prefix));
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
            startAndAwait(startup, processes.all());
            startup.awaitReady("the stack", new SystemHealth(gatewayUrls(), tokens().admin()), processes.all());
        });
    }

    /** Starts Redis, MySQL and Kafka only. */
    public void upStores() {
        start(processes.stores().all());
    }

    /** Stops everything and keeps the data. The services go first, so that they can drain into the stores. */
    public void down() {
        processes.stores().all().stream()
                .filter(store -> store.state() == ProcessState.FROZEN)
                .forEach(ManagedProcess::thaw);
        try {
            Parallel.forEach(processes.services().all(), ManagedProcess::stop);
        } finally {
            Parallel.forEach(processes.all(), ManagedProcess::stop);
        }
    }

    /** Starts the named processes in parallel and waits until they are ready. */
    public void start(String... names) {
        start(processes.named(names));
    }

    /** Starts a stopped service with more Spring properties, for this run only. */
    public void start(String name, Map<String, String> extraSettings) {
        if (processes.get(name).state() != ProcessState.STOPPED) {
            throw new LauncherException(name + " is running already, so it cannot take new settings.");
        }
        start(List.of(processes.serviceWith(name, extraSettings)));
    }

    /** Starts the named processes without waiting until they are ready. */
    public void launch(String... names) {
        Startup.allOrNothing(progress, startup -> startup.launch(processes.named(names)));
    }

    /** Sends SIGTERM, and then SIGKILL to any process that has not ended in 30 seconds. */
    public void stop(String... names) {
        Parallel.forEach(processes.named(names), ManagedProcess::stop);
    }

    /** Sends SIGKILL, and returns when the processes have ended. */
    public void kill(String... names) {
        Parallel.forEach(processes.named(names), ManagedProcess::kill);
    }

    /** Suspends the process with SIGSTOP. */
    public void freeze(String name) {
        processes.get(name).freeze();
    }

    /** Resumes the process with SIGCONT. */
    public void thaw(String name) {
        processes.get(name).thaw();
    }

    public StackStatus status() {
        return new StackStatus(
                url(), processes.all().stream().map(ProcessStatus::of).toList());
    }

    public StackOptions options() {
        return options;
    }

    public List<String> names() {
        return processes.names();
    }

    /** Returns the URL of the first gateway, such as {@code http://127.0.0.1:8080}. */
    public String url() {
        return gatewayUrls().getFirst();
    }

    public List<String> gatewayUrls() {
        return processes.services().urls(ServiceKind.GATEWAY);
    }

    /** Returns the URL of the server that stands in for the payment providers. */
    public String standInsUrl() {
        return processes.services().standIns().url();
    }

    public int port(String name) {
        return processes.get(name).port();
    }

    /** Returns every port that the process listens on. */
    public List<Integer> ports(String name) {
        return processes.get(name).program().ports();
    }

    public boolean hasFreePorts() {
        return processes.all().stream()
                .flatMap(process -> process.program().ports().stream())
                .allMatch(Loopback::isFree);
    }

    public String metricsUrl(String name) {
        return Loopback.httpUrl(processes.service(name).metricsPort()) + "/metrics";
    }

    /** Returns each Redis node as {@code host:port}, starting with {@code redis-1}. */
    public List<String> redisNodes() {
        return processes.stores().redisAddresses();
    }

    /** Returns each Sentinel as {@code host:port}. Only a stack with {@link RedisLayout#SENTINEL} has any. */
    public List<String> redisSentinels() {
        return processes.stores().sentinelAddresses();
    }

    public String kafkaBootstrap() {
        return processes.stores().kafkaBootstrap();
    }

    /** Returns the name of the MySQL primary of a stack with {@code --ha}, unless there is none at the moment. */
    public Optional<String> mysqlPrimary() {
        return processes.stores().mysqlGroup().primary().map(member -> "mysql-" + member.number());
    }

    /**
     * Returns the JDBC URL of the catalogue's server, with no schema. The user is root, with no password. With {@code --ha} it
     * names the current primary.
     */
    public String catalogueServer() {
        return processes.stores().catalogueServer();
    }

    /** Returns the JDBC URL of each order database's server. */
    public List<String> orderDatabases() {
        return processes.stores().orderDatabases();
    }

    /** Returns the Spring properties of a service, which also gets {@link Secrets#variables()} in its environment. */
    public Map<String, String> serviceSettings(String name) {
        return processes.service(name).settings();
    }

    public Secrets secrets() {
        return secrets;
    }

    public Tokens tokens() {
        return new Tokens(secrets, options.settings());
    }

    public Path dataFolder(String name) {
        return processes.get(name).workspace().dataFolder();
    }

    public Path logFile(String name) {
        return processes.get(name).workspace().logFile();
    }

    private void start(List<ManagedProcess> some) {
        Startup.allOrNothing(progress, startup -> startAndAwait(startup, some));
    }

    private void startAndAwait(Startup startup, List<ManagedProcess> some) {
        startup.launch(some);
        startup.awaitReady(some, processes.groupsOf(some));
    }

    private StackProcesses processesOf(
            StackFolder folder, JvmProfile jvmProfile, Map<String, LaunchOptions> launchOptions) {
        var stores = new Stores(folder, options, jvmProfile);
        return new StackProcesses(new Services(folder, options, stores, secrets, jvmProfile), stores, launchOptions);
    }
}
