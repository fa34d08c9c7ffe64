package dev.seckill.launcher.cli;

import dev.seckill.launcher.stack.LocalStack;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The base of every command. It has the {@code --dir} option, which names the folder of a local stack. */
public abstract class StackCommand {
    @Option(
            names = "--dir",
            paramLabel = "D",
            order = Integer.MAX_VALUE,
            description = "The stack's data, logs and secrets. Default: .seckill in the checkout.")
    private Path dir = Path.of(System.getProperty("seckill.home", "."), ".seckill");

    @Spec
    protected CommandSpec spec;

    protected Path dir() {
        return dir.toAbsolutePath().normalize();
    }

    protected LocalStack stack() {
        return LocalStack.open(dir());
    }

    protected PrintWriter out() {
        return spec.commandLine().getOut();
    }

    protected ParameterException usageError(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
