package dev.seckill.system.upgrade;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.files.TextFiles;
import dev.seckill.launcher.tools.Home;
import dev.seckill.system.support.Shell;
import java.io.IOException;
import java.lang.module.ModuleDescriptor.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An earlier release, known by the folder of its fixture. */
record Release(String version) {
    private static final Path FIXTURES = Home.resolve("system-tests/src/test/resources/releases");

    /** The oldest comes first. */
    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(FIXTURES)) {
            return folders.filter(Files::isDirectory)
                    .map(folder -> new Release(folder.getFileName().toString()))
                    .sorted(comparing(release -> Version.parse(release.version())))
                    .toList();
        }
    }

    static Release latest() throws IOException {
        return all().getLast();
    }

    Path file(String name) {
        return FIXTURES.resolve(version).resolve(name);
    }

    /** Builds it from the history of this repository, unless an earlier run has. */
    Checkout build() throws IOException {
        String commit = TextFiles.read(file("commit")).orElseThrow().strip();
        Path root = Home.resolve("target/releases/" + commit);
        if (Files.notExists(root)) {
            unpack(commit, root);
        }
        var checkout = new Checkout(root);
        checkout.seckill("setup").with(Map.of("SECKILL_NO_BUILD", "0")).output();
        return checkout;
    }

    @Override
    public String toString() {
        return version;
    }

    private static void unpack(String commit, Path root) throws IOException {
        // The sources get their name last, so that half of them are never taken for all.
        Path draft = root.resolveSibling("unpacking");
        Folders.deleteIfExists(draft);
        Path archive = Files.createDirectories(draft).resolve("sources.tar");
        Shell.Result git = Shell.in(Home.resolve(""), "git", "archive", "--output=" + archive, commit)
                .run("");
        assertThat(git.status())
                .withFailMessage(
                        "Cannot read commit %s. A shallow clone needs git fetch --unshallow. %s", commit, git.err())
                .isZero();
        Shell.in(draft, "tar", "-xmf", archive.toString()).output();
        Files.delete(archive);
        Files.move(draft, root);
    }
}
