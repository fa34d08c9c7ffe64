package dev.seckill.system.upgrade;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** The jars that a deployment runs, and the classes that it starts. */
final class Jars {
    private static final List<String> MODULES = List.of(
            "gateway-service", "seckill-service", "order-service", "launcher", "launcher/kafka-broker", "loadtest");

    private Jars() {}

    static SortedSet<String> of(Checkout version) throws IOException {
        SortedSet<String> lines = new TreeSet<>();
        for (String module : MODULES) {
            String name = Path.of(module).getFileName() + ".jar";
            try (var jar = new JarFile(
                    version.root().resolve(module + "/target/" + name).toFile())) {
                lines.add(name);
                String main = jar.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
                if (main != null) {
                    lines.add(name + " " + main);
                }
            }
        }
        return lines;
    }
}
