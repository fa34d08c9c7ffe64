package dev.seckill.launcher.kafka;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ClassCache;
import dev.seckill.launcher.tools.Home;
import dev.seckill.launcher.tools.Jvm;
import dev.seckill.launcher.tools.JvmProfile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A KRaft node that is both broker and controller.
 *
 * @param number the node's id, which counts from 1
 * @param controllerPorts the controller's port of each node of the cluster
 */
public record KafkaBroker(int number, int port, List<Integer> controllerPorts, JvmProfile jvmProfile)
        implements Program {

    private static final int HEAP_MEGABYTES = 256;
    private static final String CLUSTER_ID = "c2Vja2lsbC1sb2NhbC0wMQ";
    private static final String SETTINGS = "server.properties";
    private static final String LOG_SETTINGS = "log4j2.properties";

    /** An ApiVersions request in version 0: the API key, the version, a correlation id and an empty client id. */
    private static final byte[] API_VERSIONS_REQUEST = {0, 18, 0, 0, 0, 0, 0, 1, 0, 0};

    @Override
    public List<Integer> ports() {
        return List.of(port, controllerPortOf(number));
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Files.writeString(workspace.dataFolder().resolve(SETTINGS), settings());
        Files.writeString(
                workspace.dataFolder().resolve(LOG_SETTINGS), TextFiles.resource(KafkaBroker.class, LOG_SETTINGS));
        if (Files.notExists(workspace.dataFolder().resolve("topics/meta.properties"))) {
            workspace.runSetUp(java(
                    JvmProfile.SHORT_LIVED, "kafka.tools.StorageTool", "format", "-t", CLUSTER_ID, "-c", SETTINGS));
        }
    }

    @Override
    public List<String> command(Workspace workspace) {
        return java(jvmProfile, "kafka.Kafka", SETTINGS);
    }

    /** Sends a real request, because the broker opens its port before the controller has registered it. */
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

    /** Returns the text of the broker's {@code server.properties}. */
    public String settings() {
        String voters = IntStream.rangeClosed(1, controllerPorts.size())
                .mapToObj(node -> node + "@" + Loopback.address(controllerPortOf(node)))
                .collect(joining(","));
        return TextFiles.resource(KafkaBroker.class, SETTINGS)
                .replace("{id}", Integer.toString(number))
                .replace("{voters}", voters)
                .replace("{replicas}", Integer.toString(controllerPorts.size()))
                .replace("{majority}", Integer.toString(controllerPorts.size() / 2 + 1))
                .replace("{broker}", Loopback.address(port))
                .replace("{controller}", Loopback.address(controllerPortOf(number)));
    }

    public boolean isAlone() {
        return controllerPorts.size() == 1;
    }

    public static ClassCache classCache() {
        return new ClassCache(Home.jarOf("launcher/kafka-broker"));
    }

    private int controllerPortOf(int node) {
        return controllerPorts.get(node - 1);
    }

    private static List<String> java(JvmProfile jvmProfile, String... mainClassAndArguments) {
        List<String> arguments = new ArrayList<>(List.of(
                "-Dlog4j2.configurationFile=" + LOG_SETTINGS,
                "-cp",
                classCache().jar().toString()));
        // The optimising compiler would take more CPU time from the services than a faster broker would save.
        arguments.addAll(jvmProfile.jvmOptions(classCache(), false));
        arguments.addAll(List.of(mainClassAndArguments));
        return Jvm.command(HEAP_MEGABYTES, arguments);
    }
}
