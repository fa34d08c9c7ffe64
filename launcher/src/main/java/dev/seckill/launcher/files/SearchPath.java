package dev.seckill.launcher.files;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds a program as a shell does. */
public final class SearchPath {

    // Debian installs servers in this folder, which is not on an ordinary user's PATH.
    private static final String SYSTEM_PROGRAMS = "/usr/sbin";

    private SearchPath() {}

    public static Optional<Path> find(String program) {
        String[] folders = System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1);
        return Stream.concat(Arrays.stream(folders), Stream.of(SYSTEM_PROGRAMS))
                .map(folder -> Path.of(folder, program).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst();
    }
}
