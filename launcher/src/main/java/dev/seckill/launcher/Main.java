package dev.seckill.launcher;

import dev.seckill.launcher.cli.SeckillCommand;

public final class Main {

    private Main() {}

    public static void main(String[] args) {
        System.exit(SeckillCommand.commandLine().execute(args));
    }
}
