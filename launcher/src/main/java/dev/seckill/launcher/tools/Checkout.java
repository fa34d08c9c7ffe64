package dev.seckill.launcher.tools;

import dev.seckill.launcher.LauncherException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The source tree whose build the stack runs. */
public final class Checkout {

    private Checkout() {}

    public static Path built(String relativePath) {
        String home = System.getProperty("seckill.home");
        if (home == null) {
            throw new LauncherException("Set the system property seckill.home to the root of the checkout.");
        }
        Path artifact = Path.of(home, relativePath).toAbsolutePath();
        if (Files.notExists(artifact)) {
            throw new LauncherException(artifact + " is not built. Run: mvn package -DskipTests");
        }
        return artifact;
    }
}
