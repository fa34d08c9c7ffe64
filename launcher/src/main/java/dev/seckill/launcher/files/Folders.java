package dev.seckill.launcher.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

public final class Folders {

    private Folders() {}

    public static void deleteIfExists(Path folder) throws IOException {
        if (Files.notExists(folder)) {
            return;
        }
        try (Stream<Path> parentsFirst = Files.walk(folder)) {
            for (Path path : parentsFirst.toList().reversed()) {
                Files.delete(path);
            }
        }
    }
}
