package dev.seckill.launcher.cli;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.RedisLayout;
import dev.seckill.launcher.stack.StackOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "up",
        description = {
            "Start the local stack, and return when it is ready.",
            "The folder remembers these options for the next time."
        })
final class UpCommand extends StackCommand implements Runnable {

    @Option(
            names = "--port",
            paramLabel = "P",
            description = "The gateway's port; the stack uses P to P+49. Default: 8080.")
    private @Nullable Integer port;

    @Option(names = "--instances", paramLabel = "N", description = "How many of each service. Default: 1.")
    private @Nullable Integer instances;

    @Option(
            names = "--redis",
            paramLabel = "single|cluster|sentinel",
            description =
                    "One Redis, three primaries with replicas, or one with replicas and Sentinels. Default: single.")
    private @Nullable RedisLayout redis;

    @Option(
            names = "--mysql-servers",
            paramLabel = "1|2",
            description = "With 2, the order databases are on different servers. Default: 1.")
    private @Nullable Integer mysqlServers;

    @Option(
            names = "--ha",
            description = "Three nodes of each store, with automatic failover, and two of each service.")
    private boolean ha;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "A setting for every service.")
    private Map<String, String> set = new HashMap<>();

    @Option(names = "--unset", paramLabel = "KEY", description = "Forget an earlier --set.")
    private List<String> unset = new ArrayList<>();

    @Override
    public void run() {
        StackOptions remembered = LocalStack.existsIn(dir()) ? stack().options() : StackOptions.defaults();
        LocalStack stack = LocalStack.create(dir(), appliedTo(ha ? remembered.withHa() : remembered));
        out().println("Starting the stack in " + dir());
        stack.reportingTo(out()::println).up();
        out().println("The console, signed in for a day: " + stack.tokens().consoleLink(stack.url()));
        out().println("Seckill is up at " + stack.url());
    }

    private StackOptions appliedTo(StackOptions remembered) {
        Map<String, String> settings = new HashMap<>(remembered.settings());
        unset.forEach(settings::remove);
        settings.putAll(set);
        return new StackOptions(
                requireNonNullElse(port, remembered.port()),
                requireNonNullElse(instances, remembered.instances()),
                requireNonNullElse(redis, remembered.redis()),
                requireNonNullElse(mysqlServers, remembered.mysqlServers()),
                remembered.ha(),
                settings);
    }
}
