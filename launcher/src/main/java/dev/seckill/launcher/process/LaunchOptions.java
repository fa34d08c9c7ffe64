package dev.seckill.launcher.process;

import java.util.List;
import java.util.Map;

/**
 * What a test or a fault run adds to the way in which a process is started.
 *
 * @param commandPrefix a program that replaces itself with the rest of the command, as {@code env} does
 */
public record LaunchOptions(Map<String, String> environment, List<String> commandPrefix) {
    public static final LaunchOptions NONE = new LaunchOptions(Map.of(), List.of());
}
