package dev.seckill.launcher.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

public final class Folders {
    private Folders() {}

    /** Creates a folder with a unique name inside the parent, and the parent too if it is missing. */
    public static Path createUnique(Path parent, String prefix) {
        try {
            return Files.createTempDirectory(Files.createDirectories(parent), prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void deleteIfExists(Path folder) {
        if (Files.notExists(folder)) {
            return;
        }
        try (Stream<Path> parentsFirst = Files.walk(folder)) {
            for (Path path : parentsFirst.toList().reversed()) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
