package dev.seckill.launcher.containers;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.kafka.KafkaBroker;
import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.redis.RedisServer;
import dev.seckill.launcher.tools.Home;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.utility.DockerImageName;

/** Builds containers from the images that the Compose file pins, with the local stack's settings and ports. */
final class Images {
    private Images() {}

    static boolean canRun(Program store) {
        return store instanceof RedisServer
                || store instanceof MysqlServer
                || (store instanceof KafkaBroker kafka && kafka.isAlone());
    }

    static GenericContainer<?> containerOf(Program store) throws IOException {
        int port = store.ports().getFirst();
        GenericContainer<?> container = switch (store) {
            case RedisServer redis ->
                of("redis").withCommand(command("redis-server --port " + port, RedisServer.SETTINGS));
            case MysqlServer mysql ->
                of("mysql")
                        .withEnv("MYSQL_ALLOW_EMPTY_PASSWORD", "yes")
                        .withCommand(command("mysqld --port=" + port, MysqlServer.SETTINGS));
            case KafkaBroker kafka -> of("apache/kafka").withEnv(variablesOf(kafka));
            default -> throw new IllegalArgumentException("There is no image for " + store);
        };
        // A port of Docker's choice would change at each restart, and be open to the network.
        var binding = new PortBinding(Ports.Binding.bindIpAndPort(Loopback.HOST, port), ExposedPort.tcp(port));
        return container.withCreateContainerCmdModifier(create -> requireNonNull(
                        create.withExposedPorts(binding.getExposedPort()).getHostConfig())
                .withPortBindings(binding));
    }

    private static GenericContainer<?> of(String repository) throws IOException {
        Path compose = Home.resolve("deploy/docker-compose.yml");
        Matcher image = Pattern.compile("image: (" + repository + ":\\S+)").matcher(Files.readString(compose));
        if (!image.find()) {
            throw new LauncherException(compose + " has no image of " + repository + ".");
        }
        return new GenericContainer<>(DockerImageName.parse(image.group(1)));
    }

    private static String[] command(String start, List<String> settings) {
        return Stream.concat(Stream.of(start.split(" ", -1)), settings.stream()).toArray(String[]::new);
    }

    private static Map<String, String> variablesOf(KafkaBroker kafka) throws IOException {
        var settings = new Properties();
        settings.load(new StringReader(kafka.settings()));
        settings.setProperty("log.dirs", "/var/lib/kafka/data");
        settings.setProperty(
                "listeners",
                settings.getProperty("listeners").replace(Loopback.address(kafka.port()), ":" + kafka.port()));
        Map<String, String> variables = new TreeMap<>(Map.of("KAFKA_HEAP_OPTS", "-Xmx256m"));
        settings.stringPropertyNames()
                .forEach(name -> variables.put(
                        "KAFKA_" + name.toUpperCase(Locale.ROOT).replace('.', '_'), settings.getProperty(name)));
        return variables;
    }
}
