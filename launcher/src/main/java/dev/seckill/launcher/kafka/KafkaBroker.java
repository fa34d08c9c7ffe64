package dev.seckill.launcher.kafka;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ClassCache;
import dev.seckill.launcher.tools.Home;
import dev.seckill.launcher.tools.Jvm;
import dev.seckill.launcher.tools.Purpose;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One KRaft node that is both broker and controller. */
public record KafkaBroker(int port, int controllerPort, Purpose purpose) implements Program {

    private static final int HEAP_MEGABYTES = 256;
    private static final String CLUSTER_ID = "c2Vja2lsbC1sb2NhbC0wMQ";
    private static final String SETTINGS = "server.properties";
    private static final String LOG_SETTINGS = "log4j2.properties";

    /** ApiVersions v0: its key, its version, a correlation id and an empty client id. */
    private static final byte[] API_VERSIONS_REQUEST = {0, 18, 0, 0, 0, 0, 0, 1, 0, 0};

    @Override
    public List<Integer> ports() {
        return List.of(port, controllerPort);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Files.writeString(workspace.dataFolder().resolve(SETTINGS), settings());
        Files.writeString(workspace.dataFolder().resolve(LOG_SETTINGS), resource(LOG_SETTINGS));
        if (Files.notExists(workspace.dataFolder().resolve("topics/meta.properties"))) {
            workspace.runSetUp(
                    java(Purpose.SHORT_LIVED, "kafka.tools.StorageTool", "format", "-t", CLUSTER_ID, "-c", SETTINGS));
        }
    }

    @Override
    public List<String> command(Workspace workspace) {
        return java(purpose, "kafka.Kafka", SETTINGS);
    }

    /** The broker answers no request until the controller has let it in. */
    @Override
    public void checkReady() throws IOException {
        try (Socket socket = Loopback.connect(port)) {
            DataOutputStream request = new DataOutputStream(socket.getOutputStream());
            request.writeInt(API_VERSIONS_REQUEST.length);
            request.write(API_VERSIONS_REQUEST);
            DataInputStream reply = new DataInputStream(socket.getInputStream());
            reply.skipNBytes(reply.readInt());
        }
    }

    /** The text of its {@code server.properties}. */
    public String settings() throws IOException {
        return resource(SETTINGS)
                .replace("{broker}", Loopback.address(port))
                .replace("{controller}", Loopback.address(controllerPort));
    }

    public static ClassCache classCache() {
        return new ClassCache(Home.jarOf("launcher/kafka-broker"));
    }

    private static List<String> java(Purpose purpose, String... mainClassAndArguments) {
        List<String> arguments = new ArrayList<>(List.of(
                "-Dlog4j2.configurationFile=" + LOG_SETTINGS,
                "-cp",
                classCache().jar().toString()));
        // Optimising it would take more processor time from the services than it gives back.
        arguments.addAll(purpose.jvmOptions(classCache(), false));
        arguments.addAll(List.of(mainClassAndArguments));
        return Jvm.command(HEAP_MEGABYTES, arguments);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(KafkaBroker.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
