package dev.seckill.launcher.mysql;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import dev.seckill.launcher.tools.ServerBinary;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A small MySQL, or MariaDB, with durable commits. */
public record MysqlServer(int port) implements Program {

    public static final String USER = "root";
    public static final List<String> SETTINGS = List.of(
            "--skip-log-bin",
            "--performance-schema=OFF",
            "--max-connections=500",
            "--innodb-buffer-pool-size=128M",
            "--innodb-flush-log-at-trx-commit=1");

    private static final int PACKET_HEADER_BYTES = 4;
    private static final int GREETING = 10;

    public String jdbcUrl() {
        return jdbcUrlOf(Loopback.address(port));
    }

    /**
     * The driver never sends fractions of a second to MariaDB 10. The URL turns them off for MySQL too, so that tests
     * on either server catch code that relies on the driver to send them.
     */
    static String jdbcUrlOf(String addresses) {
        return "jdbc:mysql://" + addresses
                + "/?sslMode=DISABLED&allowPublicKeyRetrieval=true&sendFractionalSeconds=false";
    }

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Path mysqld = ServerBinary.MYSQL.find();
        MysqlDistribution distribution = MysqlDistribution.ofServer(mysqld);
        Path databases = databases(workspace);
        if (Files.notExists(databases)) {
            // The folder gets its final name last, so that an interrupted set-up is never mistaken for a finished one.
            Path draft = databases.resolveSibling("initialising");
            Folders.deleteIfExists(draft);
            List<String> command = new ArrayList<>(distribution.initialiser(mysqld));
            // MariaDB's installer gets no --user, because it would then run chown on a path that it does not quote.
            command.addAll(
                    distribution == MysqlDistribution.MARIADB ? List.of("--datadir=" + draft) : storageOptions(draft));
            workspace.runSetUp(command);
            Files.move(draft, databases);
        } else if (MysqlDistribution.ofData(databases) != distribution) {
            throw new LauncherException(
                    "%s holds %s data, which %s cannot open. Set SECKILL_MYSQLD, or use another --dir."
                            .formatted(databases, MysqlDistribution.ofData(databases), mysqld));
        }
    }

    @Override
    public List<String> command(Workspace workspace) {
        Path mysqld = ServerBinary.MYSQL.find();
        List<String> command = new ArrayList<>(List.of(
                mysqld.toString(),
                "--no-defaults",
                "--bind-address=" + Loopback.HOST,
                "--port=" + port,
                // The Unix socket is turned off, because its path may be only about 100 bytes long.
                "--socket=",
                "--pid-file=mysqld.pid",
                "--tmpdir=" + workspace.dataFolder()));
        command.addAll(SETTINGS);
        command.addAll(storageOptions(databases(workspace)));
        command.addAll(MysqlDistribution.ofServer(mysqld).serverOptions());
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        try (Socket socket = Loopback.connect(port)) {
            DataInputStream firstPacket = new DataInputStream(socket.getInputStream());
            firstPacket.skipNBytes(PACKET_HEADER_BYTES);
            if (firstPacket.readUnsignedByte() != GREETING) {
                throw new IOException("it refuses connections");
            }
        }
    }

    private static Path databases(Workspace workspace) {
        return workspace.dataFolder().resolve("databases");
    }

    private static List<String> storageOptions(Path databases) {
        String dataDir = "--datadir=" + databases;
        // The server refuses to run as the system's root user without this option.
        return System.getProperty("user.name").equals("root") ? List.of(dataDir, "--user=root") : List.of(dataDir);
    }
}
