package dev.seckill.launcher.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads the last lines of a log without reading the whole file. */
public final class LogTail {

    private static final int BYTES_READ_MAX = 256 * 1024;

    private LogTail() {}

    public static String of(Path log, int linesMax) {
        if (Files.notExists(log)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(log)) {
            in.skipNBytes(Math.max(0, Files.size(log) - BYTES_READ_MAX));
            List<String> lines = new String(in.readAllBytes(), UTF_8).lines().toList();
            return String.join("\n", lines.subList(Math.max(0, lines.size() - linesMax), lines.size()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
