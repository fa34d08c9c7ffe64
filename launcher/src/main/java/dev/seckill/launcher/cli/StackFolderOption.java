package dev.seckill.launcher.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --dir} option, for a command to take as a {@code @Mixin}. */
public final class StackFolderOption {

    @Option(
            names = "--dir",
            paramLabel = "D",
            description = "The stack's data, logs and secrets. Default: .seckill in the checkout.")
    private Path dir = Path.of(System.getProperty("seckill.home", "."), ".seckill");

    public Path path() {
        return dir.toAbsolutePath().normalize();
    }
}
