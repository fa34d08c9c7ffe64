package dev.seckill.loadtest.warmup;

import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.tools.ClassCache;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "prime",
        description =
                "Run a practice sale on a throwaway stack and keep the classes it loads, so that this build starts sooner.")
public final class PrimeCommand extends ExtraCommand {
    @Override
    public Integer call() {
        PrintWriter out = spec.commandLine().getErr();
        if (ClassCache.isSupported()) {
            out.println("Priming the services and the broker, unless that is done. It takes a minute or two.");
            out.flush();
            ShortLivedStacks.recordClassCaches();
        } else {
            out.println("Priming needs Java 25 or later. Everything works without it.");
        }
        return ExitCode.OK;
    }
}
