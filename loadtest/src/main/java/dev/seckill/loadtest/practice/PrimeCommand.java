package dev.seckill.loadtest.practice;

import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.cli.StackFolderOption;
import dev.seckill.launcher.files.Folders;
import dev.seckill.launcher.stack.ClassCaches;
import dev.seckill.launcher.tools.ClassCache;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "prime",
        description =
                "Run a practice sale on a throwaway stack and keep the classes it loads, so that this build starts sooner.")
public final class PrimeCommand implements ExtraCommand {
    @Mixin
    private StackFolderOption unused;

    @Spec
    private CommandSpec spec;

    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getErr();
        if (ClassCache.isSupported()) {
            out.println("Priming the services and the broker, unless that is done. It takes a minute or two.");
            out.flush();
            prime();
        } else {
            out.println("Priming needs Java 25 or later. Everything works without it.");
        }
        return ExitCode.OK;
    }

    public static void prime() {
        try {
            Path folder = Files.createTempDirectory("seckill-prime");
            ClassCaches.record(folder, Practice::on);
            Folders.deleteIfExists(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
