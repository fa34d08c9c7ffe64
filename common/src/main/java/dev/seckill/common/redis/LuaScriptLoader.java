package dev.seckill.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Loads a script that the build packaged from {@code scripts/lua}, with the files that it includes and the whole scripts that it inlines. */
public final class LuaScriptLoader {
    private static final Pattern INCLUDES = Pattern.compile("^-- include: (.+)$", Pattern.MULTILINE);

    private static final Pattern INLINED = Pattern.compile("^ *-- inline: (\\w+)$", Pattern.MULTILINE);

    private LuaScriptLoader() {}

    public static String of(String name) {
        return INLINED.matcher(withIncludes(read(name)))
                .replaceAll(line -> Matcher.quoteReplacement(of(line.group(1))));
    }

    private static String withIncludes(String script) {
        Matcher includes = INCLUDES.matcher(script);
        if (!includes.find()) {
            return script;
        }
        // The files take the place of the line that names them, because Redis reads a script's flags from its first
        // line.
        return script.substring(0, includes.start())
                + Splitter.on(", ")
                        .splitToStream(includes.group(1))
                        .map(file -> read("include/" + file))
                        .collect(joining())
                + script.substring(includes.end());
    }

    private static String read(String name) {
        try {
            return Resources.toString(Resources.getResource(LuaScriptLoader.class, "/lua/" + name + ".lua"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
