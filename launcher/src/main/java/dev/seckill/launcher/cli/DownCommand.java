package dev.seckill.launcher.cli;

import dev.seckill.launcher.stack.LocalStack;
import picocli.CommandLine.Command;

@Command(name = "down", description = "Stop the local stack and keep its data.")
final class DownCommand extends StackCommand implements Runnable {

    @Override
    public void run() {
        if (LocalStack.existsIn(dir())) {
            stack().down();
            out().println("The stack is down. Its data is in " + dir());
        } else {
            out().println("There is no stack in " + dir());
        }
    }
}
