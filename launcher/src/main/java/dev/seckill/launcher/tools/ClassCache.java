package dev.seckill.launcher.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seckill.launcher.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A program's ahead-of-time cache of loaded and linked classes. From Java 25 on, starting from such a cache takes a
 * fraction of the CPU time. The file's name depends on the JVM and the jars, so a stale cache is never used.
 */
public record ClassCache(Path jar) {
    private static final int FIRST_RELEASE = 25;
    private static final int HEAP_MEGABYTES = 512;

    public static boolean isSupported() {
        return Runtime.version().feature() >= FIRST_RELEASE;
    }

    public boolean exists() {
        return Files.exists(file(".aot"));
    }

    /** Returns the JVM options that use the cache, or none if it does not exist. */
    public List<String> options() {
        return exists() ? List.of("-XX:AOTCache=" + file(".aot")) : List.of();
    }

    /** Returns the JVM options that record which classes a run has used when it exits. */
    public List<String> recordingOptions() {
        return List.of("-Xlog:aot*=error", "-XX:AOTMode=record", "-XX:AOTConfiguration=" + file(".recording"));
    }

    /** Makes the cache from the recording, and deletes those of earlier builds. */
    public void create(Workspace workspace) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                Jvm.QUICK_COMPILER_ONLY,
                "-XX:AOTMode=create",
                "-XX:AOTConfiguration=" + file(".recording"),
                "-XX:AOTCache=" + file(".draft"),
                "-cp",
                jar.toString()));
        workspace.runSetUp(Jvm.command(HEAP_MEGABYTES, arguments));
        Files.move(file(".draft"), file(".aot"), StandardCopyOption.ATOMIC_MOVE);
        try (DirectoryStream<Path> caches = Files.newDirectoryStream(jar.getParent(), jar.getFileName() + "-*.*")) {
            for (Path cache : caches) {
                if (!cache.equals(file(".aot"))) {
                    Files.delete(cache);
                }
            }
        }
    }

    private Path file(String extension) {
        try (Stream<Path> libraries = Files.list(jar.resolveSibling("lib"))) {
            List<String> stamps = Stream.concat(Stream.of(jar), libraries.sorted())
                    .map(path -> path + ":" + path.toFile().length() + ":"
                            + path.toFile().lastModified())
                    .toList();
            String key = Runtime.version() + System.getProperty("java.home") + stamps;
            return jar.resolveSibling(
                    jar.getFileName() + "-" + UUID.nameUUIDFromBytes(key.getBytes(UTF_8)) + extension);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
