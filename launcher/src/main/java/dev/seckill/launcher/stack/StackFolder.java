package dev.seckill.launcher.stack;

import dev.seckill.launcher.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;

/** The layout of the files in a stack's folder. */
record StackFolder(Path root) {

    StackFolder {
        root = root.toAbsolutePath().normalize();
    }

    OptionsFile optionsFile() {
        return new OptionsFile(root.resolve("stack.json"));
    }

    Path secretsFile() {
        return root.resolve("secrets.env");
    }

    Path standInKeysFile() {
        return root.resolve("stand-in-keys.json");
    }

    Path lockFile() {
        return root.resolve("run/stack.lock");
    }

    Path redisMembership() {
        return root.resolve("data/redis-cluster");
    }

    boolean hasData() {
        return Files.exists(root.resolve("data"));
    }

    Workspace workspace(String name) {
        return new Workspace(
                name,
                root.resolve("data/" + name),
                root.resolve("logs/" + name + ".log"),
                root.resolve("run/" + name + ".pid"),
                root.resolve("run/" + name + ".lock"));
    }
}
