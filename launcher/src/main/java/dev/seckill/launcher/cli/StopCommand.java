package dev.seckill.launcher.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "stop", description = "Stop a process.")
final class StopCommand extends StackCommand implements Runnable {

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "As status lists it, such as order-1 or kafka.")
    private String[] names;

    @Override
    public void run() {
        stack().stop(names);
        out().println("Stopped " + String.join(", ", names));
    }
}
