package dev.seckill.loadtest.generator.report;

import dev.seckill.launcher.LauncherException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import tools.jackson.databind.json.JsonMapper;

/** Where a run's files go. It is made before the run, so that a bad path is found before the work and not after. */
public record ReportFolder(Path path) {
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS").withZone(ZoneOffset.UTC);

    /** Creates a new folder that is named after the current time. */
    public static ReportFolder newIn(Path parent) {
        return at(parent.resolve(NAME.format(Instant.now())));
    }

    public static ReportFolder at(Path path) {
        try {
            return new ReportFolder(Files.createDirectories(path.toAbsolutePath()));
        } catch (IOException e) {
            throw new LauncherException("Cannot make the folder %s: %s".formatted(path, e), e);
        }
    }

    public Path writeJson(String name, Object value) {
        return write(name, JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(value) + "\n");
    }

    public Path write(String name, String text) {
        try {
            return Files.writeString(path.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
