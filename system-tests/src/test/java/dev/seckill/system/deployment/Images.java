package dev.seckill.system.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.TcpServerProgram;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ServerBinary;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Does by hand what each image does with its part of the Compose file. With {@code onlyTls}, a store takes nothing else. */
record Images(Addresses addresses, Certificate certificate) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** The optimising compiler would take half of the cores, and never pay them back. */
    private static final String QUICK = "-XX:TieredStopAtLevel=1";

    /** The Dockerfile's entry point and the container's command, in as much memory as the container has. */
    Program service(String name, Map<String, String> environment) {
        Container container = Container.named(name);
        String entryPoint = Release.read("deploy/Dockerfile").replaceFirst("(?s).*\nENTRYPOINT ", "");
        List<String> command = new ArrayList<>(List.of(
                "sh",
                "-c",
                "cd \"$0\" && exec \"$@\"",
                Release.home().toString(),
                JAVA,
                QUICK,
                "-XX:MaxRAM=" + container.definition().required("mem_limit").asString()));
        JsonMapper.shared().readTree(entryPoint).valueStream().skip(1).forEach(word -> command.add(word.asString()));
        command.addAll(container.words("/command"));
        return new TcpServerProgram(addresses.portsOf(name), command, addresses.movedFor(name, environment));
    }

    Program redis(boolean onlyTls) {
        String port = "" + addresses.port("redis:6379");
        List<String> command = new ArrayList<>(Container.named("redis").words("/command"));
        command.set(0, ServerBinary.REDIS.find().toString());
        command.addAll(List.of("--bind", Loopback.HOST, "--port", onlyTls ? "0" : port));
        if (onlyTls) {
            command.addAll(List.of("--tls-port", port, "--tls-auth-clients", "no"));
            command.addAll(List.of("--tls-cert-file", certificate.chain(), "--tls-key-file", certificate.key()));
        }
        return new TcpServerProgram(addresses.portsOf("redis"), command, Map.of());
    }

    /** The image makes the user, runs the first-start script, and has a certificate. */
    Program mysql(Workspace workspace) throws IOException {
        Container container = Container.named(workspace.name());
        var server = new MysqlServer(addresses.port(workspace.name() + ":3306"));
        server.prepare(workspace);
        Path firstStart = Files.writeString(
                workspace.dataFolder().resolve("first-start.sql"),
                "CREATE USER IF NOT EXISTS '%s'@'%%' IDENTIFIED BY '%s';\n%s"
                        .formatted(
                                container.environment().get("MYSQL_USER"),
                                container.environment().get("MYSQL_PASSWORD"),
                                Release.read("deploy/mysql/grants.sql").replaceAll("--.*\n", "")));
        List<String> command = new ArrayList<>(server.command(workspace));
        container.words("/command").stream().skip(1).forEach(command::add);
        command.addAll(List.of(
                "--init-file=" + firstStart, "--ssl-cert=" + certificate.chain(), "--ssl-key=" + certificate.key()));
        return new TcpServerProgram(server.ports(), command, Map.of());
    }

    /** The class that turns variables into settings and formats the disk is the one that Apache's image runs. */
    Program kafka(Workspace workspace, boolean onlyTls) throws IOException {
        Map<String, String> environment =
                addresses.moved(Container.named("kafka").environment());
        environment.put("KAFKA_LOG_DIRS", "topics");
        if (onlyTls) {
            environment.computeIfPresent(
                    "KAFKA_LISTENER_SECURITY_PROTOCOL_MAP", (name, map) -> map.replace("SASL_PLAINTEXT", "SASL_SSL"));
            environment.putAll(Map.of(
                    "KAFKA_SSL_KEYSTORE_TYPE",
                    "PEM",
                    "KAFKA_SSL_KEYSTORE_LOCATION",
                    certificate.keyAndChain(),
                    "KAFKA_SSL_TRUSTSTORE_TYPE",
                    "PEM",
                    "KAFKA_SSL_TRUSTSTORE_LOCATION",
                    certificate.chain()));
        }
        Path folder = workspace.dataFolder();
        Files.createDirectories(folder.resolve("defaults"));
        Files.deleteIfExists(folder.resolve("server.properties"));
        Shell.Result setUp = new Shell(
                        broker(
                                "kafka.docker.KafkaDockerWrapper",
                                "setup",
                                "--default-configs-dir",
                                "defaults",
                                "--mounted-configs-dir",
                                "defaults",
                                "--final-configs-dir",
                                "."),
                        folder,
                        environment)
                .run("");
        assertThat(setUp.status() == 0 || setUp.toString().contains("already formatted"))
                .as("%s", setUp)
                .isTrue();
        return new TcpServerProgram(addresses.portsOf("kafka"), broker("kafka.Kafka", "server.properties"), Map.of());
    }

    /** The container's health check, with its port and its files where they are here. */
    Shell healthCheck(String name) {
        Container container = Container.named(name);
        String port = addresses.portsOf(name).getFirst().toString();
        List<String> command = new ArrayList<>(container.words("/healthcheck/test"));
        assertThat(command.removeFirst()).isEqualTo("CMD");
        command.replaceAll(word -> word.replaceAll("\\b[89]0[0-9]{2}$", port).replace("/seckill/", "deploy/mysql/"));
        if (name.equals("redis")) {
            command.set(
                    0,
                    ServerBinary.REDIS.find().resolveSibling(command.getFirst()).toString());
            command.addAll(1, List.of("-p", port));
        }
        return new Shell(command, Release.home(), container.environment()).with(Map.of("MYSQL_TCP_PORT", port));
    }

    private static List<String> broker(String... mainClassAndArguments) {
        List<String> command = new ArrayList<>(List.of(
                JAVA,
                QUICK,
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-cp",
                Release.home().resolve("jars/kafka-broker.jar").toString()));
        command.addAll(List.of(mainClassAndArguments));
        return command;
    }
}
