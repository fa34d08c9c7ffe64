package dev.seckill.launcher.tools;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A server's executable. The search order matches {@code scripts/tools.sh}, so plain Maven finds the same one. */
public enum ServerBinary {
    REDIS("SECKILL_REDIS_SERVER", "redis-server", "redis-server"),
    MYSQL("SECKILL_MYSQLD", "mysql-server", "mysqld", "mariadbd");

    private final String variable;
    private final String cachedPackage;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    ServerBinary(String variable, String cachedPackage, String... names) {
        this.variable = variable;
        this.cachedPackage = cachedPackage;
        this.names = List.of(names);
    }

    public Path find() {
        return pathFrom(variable)
                .or(this::inCache)
                .or(this::onSearchPath)
                .orElseThrow(() ->
                        new LauncherException("Cannot find %s. Run ./seckill setup.".formatted(names.getFirst())));
    }

    private Optional<Path> inCache() {
        Path cache = pathFrom("SECKILL_CACHE").orElseGet(() -> userCaches().resolve("seckill"));
        return Optional.of(cache.resolve(Path.of(cachedPackage, "bin", names.getFirst())))
                .filter(Files::isExecutable);
    }

    private Optional<Path> onSearchPath() {
        return names.stream().flatMap(name -> SearchPath.find(name).stream()).findFirst();
    }

    private static Path userCaches() {
        Path home = pathFrom("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
        return pathFrom("XDG_CACHE_HOME").orElse(home.resolve(".cache"));
    }

    private static Optional<Path> pathFrom(String variable) {
        return Optional.ofNullable(System.getenv(variable))
                .filter(value -> !value.isEmpty())
                .map(value -> Path.of(value).toAbsolutePath());
    }
}
