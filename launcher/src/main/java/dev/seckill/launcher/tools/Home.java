package dev.seckill.launcher.tools;

import dev.seckill.launcher.LauncherException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The checkout or unpacked release whose jars the stack runs. */
public final class Home {
    private Home() {}

    public static Path resolve(String relativePath) {
        String home = System.getProperty("seckill.home");
        if (home == null) {
            throw new LauncherException("Set the system property seckill.home to the root of the checkout.");
        }
        return Path.of(home, relativePath).toAbsolutePath();
    }

    public static Path jarOf(String module) {
        String name = Path.of(module).getFileName() + ".jar";
        Path jar = resolve(Files.isDirectory(resolve("jars")) ? "jars" : module + "/target")
                .resolve(name);
        if (Files.notExists(jar)) {
            throw new LauncherException(jar + " is not built. Run: mvn package -DskipTests");
        }
        return jar;
    }
}
