package dev.seckill.launcher.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;

/** Reads and writes small text files, which another process may read at any moment. */
public final class TextFiles {

    private TextFiles() {}

    public static Optional<String> read(Path file) {
        try {
            return Optional.of(Files.readString(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the file in one step. Like any temporary file, the new one is readable by its owner alone. */
    public static void writePrivately(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), ".draft", null);
        Files.writeString(draft, text);
        Files.move(draft, file, ATOMIC_MOVE);
    }

    /** Reads a text file from the class path. A relative name is resolved against the package of the class. */
    public static String resource(Class<?> base, String name) {
        try (InputStream bytes = requireNonNull(base.getResourceAsStream(name), name + " is not in the build")) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
