package dev.seckill.launcher.cli;

import dev.seckill.launcher.LauncherException;
import java.io.UncheckedIOException;
import java.util.ServiceLoader;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "./seckill",
        subcommands = {
            UpCommand.class,
            DownCommand.class,
            StartCommand.class,
            StopCommand.class,
            StatusCommand.class,
            LogsCommand.class,
            TokenCommand.class
        })
public final class SeckillCommand {

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private SeckillCommand() {}

    public static CommandLine commandLine() {
        CommandLine commandLine = new CommandLine(new SeckillCommand());
        ServiceLoader.load(ExtraCommand.class).forEach(commandLine::addSubcommand);
        return commandLine
                .setUsageHelpWidth(120)
                .setCaseInsensitiveEnumValuesAllowed(true)
                // A buyer's id may begin with an @.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler(SeckillCommand::reportMisuse)
                .setExecutionExceptionHandler(SeckillCommand::reportFailure);
    }

    private static int reportMisuse(ParameterException misuse, String[] args) {
        CommandLine command = misuse.getCommandLine();
        command.getErr()
                .printf(
                        "seckill: %s. See %s --help.%n",
                        misuse.getMessage(), command.getCommandSpec().qualifiedName());
        UnmatchedArgumentException.printSuggestions(misuse, command.getErr());
        return ExitCode.USAGE;
    }

    /** Prints an expected failure as one message. Any other exception is a bug, so it keeps its stack trace. */
    private static int reportFailure(Exception failure, CommandLine command, ParseResult parsed) throws Exception {
        String cause = switch (failure) {
            case LauncherException known -> known.getMessage();
            case UncheckedIOException io -> String.valueOf(io.getCause());
            default -> throw failure;
        };
        command.getErr().println("seckill: " + cause);
        return ExitCode.SOFTWARE;
    }
}
