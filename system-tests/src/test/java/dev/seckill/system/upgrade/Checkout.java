package dev.seckill.system.upgrade;

import dev.seckill.launcher.tools.Home;
import dev.seckill.system.support.Shell;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The built sources of one version. */
record Checkout(Path root) {
    static Checkout current() {
        return new Checkout(Home.resolve(""));
    }

    Shell seckill(String... arguments) {
        String[] command =
                Stream.concat(Stream.of("./seckill"), Stream.of(arguments)).toArray(String[]::new);
        return Shell.in(root, command)
                .with(Map.of("JAVA_HOME", System.getProperty("java.home"), "SECKILL_NO_BUILD", "1"));
    }
}
