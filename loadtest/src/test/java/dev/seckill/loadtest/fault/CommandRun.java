package dev.seckill.loadtest.fault;

import dev.seckill.launcher.cli.SeckillCommand;
import java.io.PrintWriter;
import java.io.StringWriter;
import picocli.CommandLine;

/** A command's exit code, and all that it printed. */
public record CommandRun(int exitCode, String output) {

    public static CommandRun ofSeckill(String... arguments) {
        return of(SeckillCommand.commandLine(), arguments);
    }

    public static CommandRun of(CommandLine command, String... arguments) {
        StringWriter output = new StringWriter();
        PrintWriter writer = new PrintWriter(output, true);
        int exitCode = command.setOut(writer).setErr(writer).execute(arguments);
        return new CommandRun(exitCode, output.toString());
    }
}
