package dev.seckill.launcher.cli;

import dev.seckill.launcher.stack.LocalStack;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that acts on the stack in {@code --dir}. */
abstract class StackCommand implements Runnable {

    @Mixin
    private StackFolderOption folder;

    @Spec
    private CommandSpec spec;

    Path dir() {
        return folder.path();
    }

    LocalStack stack() {
        return LocalStack.open(dir());
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    ParameterException misuse(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
