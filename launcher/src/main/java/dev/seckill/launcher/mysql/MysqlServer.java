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

    /** The driver sends MariaDB 10 no fractions of a second. The same for MySQL lets tests on either notice a lost one. */
    public String jdbcUrl() {
        return "jdbc:mysql://" + Loopback.address(port)
                + "/?sslMode=DISABLED&allowPublicKeyRetrieval=true&sendFractionalSeconds=false";
    }

    @Override
    public List<Integer> ports() {
        return List.of(port);
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        Path mysqld = ServerBinary.MYSQL.find();
        Flavour flavour = Flavour.ofServer(mysqld);
        Path databases = databases(workspace);
        if (Files.notExists(databases)) {
            // Made under another name, so that half-made system tables are never taken for data.
            Path draft = databases.resolveSibling("initialising");
            Folders.deleteIfExists(draft);
            List<String> command = new ArrayList<>(flavour.initialiser(mysqld));
            // Given a user, MariaDB's installer runs chown on a path that it does not quote.
            command.addAll(flavour == Flavour.MARIADB ? List.of("--datadir=" + draft) : storageOptions(draft));
            workspace.runSetUp(command);
            Files.move(draft, databases);
        } else if (Flavour.ofData(databases) != flavour) {
            throw new LauncherException(
                    "%s holds %s data, which %s cannot open. Set SECKILL_MYSQLD, or use another --dir."
                            .formatted(databases, Flavour.ofData(databases), mysqld));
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
                // No Unix socket: its path may be only about 100 bytes long.
                "--socket=",
                "--pid-file=mysqld.pid",
                "--tmpdir=" + workspace.dataFolder()));
        command.addAll(SETTINGS);
        command.addAll(storageOptions(databases(workspace)));
        command.addAll(Flavour.ofServer(mysqld).serverOptions());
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
        // The server runs as the system's root only when told to.
        return System.getProperty("user.name").equals("root") ? List.of(dataDir, "--user=root") : List.of(dataDir);
    }
}
