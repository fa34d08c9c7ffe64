package dev.seckill.loadtest.demo;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.cli.ExtraCommand;
import dev.seckill.launcher.process.CtrlCHandler;
import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.loadtest.client.CallFailedException;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = {
            "Start the local stack, run a whole sale, print its funnel and books, and stop.",
            "A stack that was up already stays up. Exits with 0 only if the books balance."
        })
public final class DemoCommand extends ExtraCommand {

    @Option(names = "--keep", description = "Leave the stack up, and print commands to try.")
    private boolean keep;

    private final DemoSize size;

    public DemoCommand() {
        this(DemoSize.FULL);
    }

    DemoCommand(DemoSize size) {
        this.size = size;
    }

    @Override
    public Integer call() {
        DemoPrinter printer =
                new DemoPrinter(out(), spec.commandLine().getColorScheme().ansi());
        LocalStack stack = stackIn(dir());
        boolean wasUp =
                stack.status().processes().stream().anyMatch(process -> process.state() != ProcessState.STOPPED);
        boolean leaveUp = wasUp;
        CtrlCHandler ctrlC = new CtrlCHandler();
        try (ctrlC) {
            try {
                boolean balanced = runOn(stack, wasUp, printer);
                if (keep) {
                    new ThingsToTry(stack, dirOption()).print(printer);
                    leaveUp = true;
                }
                return balanced ? ExitCode.OK : ExitCode.SOFTWARE;
            } catch (CallFailedException | CompletionException e) {
                throw new LauncherException("The demo could not go on. " + e.getMessage(), e);
            } finally {
                if (!leaveUp) {
                    printer.blank();
                    printer.line("Stopping the stack. Its data and logs stay in %s", dir());
                    CtrlCHandler.uninterruptibly(stack::down);
                }
            }
        }
    }

    private boolean runOn(LocalStack stack, boolean wasUp, DemoPrinter printer) {
        printer.heading("The stack");
        if (!wasUp) {
            printer.line("Starting three services, Redis, Kafka and MySQL.");
            stack.reportingTo(progress -> printer.line("%s", progress));
        }
        stack.up();
        printer.line("Seckill is up at %s", stack.url());
        if (keep) {
            printer.line("Watch the sale in the console: %s", stack.tokens().consoleLink(stack.url()));
        }
        try (Demo demo = new Demo(stack, size, printer)) {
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
        return given ? " --dir '" + dir().toString().replace("'", "'\\''") + "'" : "";
    }
}
