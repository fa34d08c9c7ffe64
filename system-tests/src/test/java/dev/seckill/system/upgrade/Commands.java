package dev.seckill.system.upgrade;

import dev.seckill.launcher.process.Parallel;
import java.util.List;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The commands of {@code ./seckill} and their flags, as its help shows them. */
final class Commands {
    /** A command and its subcommand, if it has one, and then the rest of its entry in the overview. */
    private static final Pattern ENTRY = Pattern.compile("(?m)^ {2}(([a-z-]+)(?: [a-z]+\\b)?)(.*(?:\n {3,}.*)*)");

    private static final Pattern FLAG = Pattern.compile("--[a-z][a-z-]*");
    private static final Pattern OPTION = Pattern.compile("(?m)^[ *]{2}(?:-\\w, | {4})(--[a-z][a-z-]*)");

    private Commands() {}

    static SortedSet<String> of(Checkout version) {
        String overview = version.seckill("help").output();
        SortedSet<String> lines = new ConcurrentSkipListSet<>();
        Parallel.forEach(ENTRY.matcher(overview).results().toList(), entry -> {
            String command = entry.group(1);
            String help = version.seckill(entry.group(2), "--help").output();
            // The script's own commands have no help but the overview.
            List<String> flags = help.equals(overview)
                    ? FLAG.matcher(entry.group(3))
                            .results()
                            .map(MatchResult::group)
                            .toList()
                    : optionsIn(help, entry.group(2));
            lines.add(command);
            flags.forEach(flag -> lines.add(command + " " + flag));
        });
        return lines;
    }

    /** The launcher answers an unknown command with its general help, which does not count. */
    private static List<String> optionsIn(String help, String command) {
        return help.contains("./seckill " + command)
                ? OPTION.matcher(help).results().map(option -> option.group(1)).toList()
                : List.of();
    }
}
