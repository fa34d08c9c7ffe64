package dev.seckill.launcher.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "start", description = "Start a process, also after it was killed, and wait until it is ready.")
final class StartCommand extends StackCommand implements Runnable {

    @Parameters(paramLabel = "NAME", arity = "1..*", description = "As status lists it, such as order-1 or kafka.")
    private String[] names;

    @Override
    public void run() {
        stack().reportingTo(out()::println).start(names);
    }
}
