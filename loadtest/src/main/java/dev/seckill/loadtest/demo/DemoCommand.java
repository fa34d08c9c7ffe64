package dev.seckill.loadtest.demo;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.cli.StackFolderOption;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.client.CallFailed;
import dev.seckill.loadtest.client.CtrlC;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description = {
            "Start the local stack, run a whole sale, print its funnel and books, and stop.",
            "A stack that was up already stays up. Exits with 0 only if the books balance."
        })
public final class DemoCommand implements ExtraCommand {

    @Option(names = "--keep", description = "Leave the stack up, and print commands to try.")
    private boolean keep;

    @Mixin
    private StackFolderOption folder;

    @Spec
    private CommandSpec spec;

    private final Scale scale;

    public DemoCommand() {
        this(Scale.FULL);
    }

    DemoCommand(Scale scale) {
        this.scale = scale;
    }

    @Override
    public Integer call() {
        Screen screen = new Screen(
                spec.commandLine().getOut(), spec.commandLine().getColorScheme().ansi());
        LocalStack stack = stackIn(folder.path());
        boolean wasUp =
                stack.status().processes().stream().anyMatch(process -> process.state() != ProcessState.STOPPED);
        boolean leaveUp = wasUp;
        CtrlC ctrlC = new CtrlC();
        try (ctrlC) {
            try {
                boolean balanced = runOn(stack, wasUp, screen);
                if (keep) {
                    new ThingsToTry(stack, dirOption()).print(screen);
                    leaveUp = true;
                }
                return balanced ? ExitCode.OK : ExitCode.SOFTWARE;
            } catch (CallFailed | CompletionException e) {
                throw new LauncherException("The demo could not go on. " + e.getMessage(), e);
            } finally {
                if (!leaveUp) {
                    screen.blank();
                    screen.line("Stopping the stack. Its data and logs stay in %s", folder.path());
                    CtrlC.shielded(stack::down);
                }
            }
        }
    }

    private boolean runOn(LocalStack stack, boolean wasUp, Screen screen) {
        screen.heading("The stack");
        if (!wasUp) {
            screen.line("Starting three services, Redis, Kafka and MySQL.");
            stack.reportingTo(progress -> screen.line("%s", progress));
        }
        stack.up();
        screen.line("Seckill is up at %s", stack.url());
        if (keep) {
            screen.line("Watch the sale in the console: %s", stack.tokens().consoleLink(stack.url()));
        }
        try (Demo demo = new Demo(stack, scale, screen)) {
            return demo.run();
        }
    }

    /** A first run should not fail only because something else has the default port. */
    private static LocalStack stackIn(Path dir) {
        if (LocalStack.existsIn(dir)) {
            return LocalStack.open(dir);
        }
        StackOptions defaults = StackOptions.defaults();
        LocalStack stack = LocalStack.create(dir, defaults);
        return stack.hasFreePorts() ? stack : LocalStack.create(dir, StackOptions.onFreePorts());
    }

    private String dirOption() {
        boolean given = spec.commandLine().getParseResult().hasMatchedOption("--dir");
        return given ? " --dir '" + folder.path().toString().replace("'", "'\\''") + "'" : "";
    }
}
