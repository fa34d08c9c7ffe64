package dev.seckill.system.deployment;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.stack.Secrets;
import dev.seckill.launcher.tools.Home;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The archive of {@code ./seckill package}, unpacked outside the checkout once for all tests, and given its secrets. */
final class Release {
    private static Path home;

    private Release() {}

    static synchronized Path home() {
        if (home == null) {
            String archive = Shell.in(Home.resolve(""), "./seckill", "package")
                    .with(Map.of("SECKILL_NO_BUILD", "1"))
                    .output();
            home = unpack(archive);
            seckill("secrets").output();
        }
        return home;
    }

    static Shell seckill(String... arguments) {
        return Shell.in(
                home(),
                Stream.concat(Stream.of("./seckill"), Stream.of(arguments)).toArray(String[]::new));
    }

    static Secrets secrets() {
        return new Secrets(home().resolve("deploy/.env"));
    }

    static String read(String file) {
        return TextFiles.read(home().resolve(file)).orElseThrow();
    }

    private static Path unpack(String archive) {
        try {
            Path folder = Files.createTempDirectory("seckill release");
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Shell.in(folder.getParent(), "rm", "-rf", folder.toString())
                            .output()));
            Shell.in(folder, "tar", "-xzf", archive, "--strip-components=1").output();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
