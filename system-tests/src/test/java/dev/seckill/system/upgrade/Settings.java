package dev.seckill.system.upgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A version's settings: a line for each name, and another for its default if it has one. */
public final class Settings {
    private static final List<String> MODULES =
            List.of("common", "gateway-service", "seckill-service", "order-service");

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([a-z][a-z.-]+)(?::([^}]*))?}");
    private static final Pattern LITERAL = Pattern.compile(
            "\"(seckill\\.[a-z][a-z.-]*[a-z]|SECKILL_[A-Z_]+)\"(?:(?<=getProperty\\(.{1,80}), \"([^\"]*)\")?");
    private static final Pattern RECORD = Pattern.compile(
            "(?s)(?:@ConfigurationProperties\\(\"([^\"]+)\"\\)\\s+(?:public )?)?record (\\w+)\\((.*?\\))\\s*\\{");

    /** An annotation that neither binds a record nor gives a default. */
    private static final Pattern OTHER_ANNOTATION = Pattern.compile(
            "@(?!DefaultValue|ConfigurationProperties|Value)\\w++(?:\\((?:\"[^\"]*\"|[^)\"])*\\))?\\s*");

    private static final Pattern COMPONENT =
            Pattern.compile("(?:@DefaultValue(?:\\(\"([^\"]*)\"\\))?\\s+)?([\\w<>.]+)\\s+(\\w+)\\s*[,)]");
    private static final Pattern PORT = Pattern.compile("(?m)^(server\\.port|seckill\\.metrics\\.port): (\\d+)");
    private static final Pattern QUOTED = Pattern.compile("`([^`]+)`");

    private Settings() {}

    /** Those that the services read. A setting may move between a placeholder and a bound record unnoticed. */
    static SortedSet<String> inCode(Checkout version) throws IOException {
        SortedSet<String> lines = new TreeSet<>();
        for (String module : MODULES) {
            lines.addAll(inModule(version.root(), module));
        }
        return lines;
    }

    /** Returns the settings that one module of a checkout reads. */
    public static SortedSet<String> inModule(Path checkout, String module) throws IOException {
        SortedSet<String> lines = new TreeSet<>();
        List<MatchResult> records = new ArrayList<>();
        try (Stream<Path> files = Files.walk(checkout.resolve(module + "/src/main"))) {
            for (Path file : files.filter(Settings::mayNameASetting).toList()) {
                String source = OTHER_ANNOTATION.matcher(Files.readString(file)).replaceAll("");
                addNamed(source, lines);
                records.addAll(matches(RECORD, source));
                matches(PORT, source).forEach(port -> add(module + " " + port.group(1), port.group(2), lines));
            }
        }
        records.stream()
                .filter(bound -> bound.group(1) != null)
                .forEach(bound -> addBound(bound.group(1), bound, records, lines));
        return lines;
    }

    /** Those in the manual's tables. A default counts where a row has one setting, since a shared row may grow. */
    static SortedSet<String> inManual(Checkout version) throws IOException {
        SortedSet<String> lines = new TreeSet<>();
        int defaultColumn = -1;
        for (String row : Files.readAllLines(version.root().resolve("docs/settings.md"))) {
            List<String> cells =
                    Stream.of(row.split("\\|", -1)).map(String::strip).toList();
            if (row.startsWith("| `")) {
                List<MatchResult> names = matches(QUOTED, cells.get(1));
                String value = names.size() == 1 && defaultColumn > 0 ? cells.get(defaultColumn) : null;
                names.forEach(name -> add(name.group(1), value, lines));
            } else if (!row.startsWith("|---")) {
                defaultColumn = cells.indexOf("Default");
            }
        }
        return lines;
    }

    private static boolean mayNameASetting(Path file) {
        return file.toString().endsWith(".java") || file.toString().endsWith(".yaml");
    }

    private static void addNamed(String source, SortedSet<String> lines) {
        // Neither the prefix of a record nor the name of a meter or of a span's attribute is a setting.
        String unbound = source.replaceAll("(@ConfigurationProperties|\\.builder|\\.stringKey)\\([^)]*\\)", "");
        Stream.of(PLACEHOLDER, LITERAL)
                .flatMap(pattern -> matches(pattern, unbound).stream())
                .forEach(setting -> add(setting.group(1), setting.group(2), lines));
    }

    /** Adds each component of a bound record, and the components of those that are records themselves. */
    private static void addBound(String prefix, MatchResult bound, List<MatchResult> records, SortedSet<String> lines) {
        for (MatchResult component : matches(COMPONENT, bound.group(3))) {
            String name =
                    prefix + "." + component.group(3).replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
            add(name, component.group(1), lines);
            records.stream()
                    .filter(nested -> nested.group(2).equals(component.group(2)))
                    .forEach(nested -> addBound(name, nested, records, lines));
        }
    }

    private static void add(String name, String defaultValue, SortedSet<String> lines) {
        lines.add(name);
        if (defaultValue != null && !defaultValue.isEmpty()) {
            lines.add(name + " = " + defaultValue);
        }
    }

    private static List<MatchResult> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().toList();
    }
}
