package dev.seckill.launcher.cli;

import java.util.concurrent.Callable;

/**
 * A picocli {@code @Command} that another module adds to {@code ./seckill}, by naming it in {@code META-INF/services}.
 * It inherits {@code --help}, and returns its exit code.
 */
public abstract class ExtraCommand extends StackCommand implements Callable<Integer> {}
