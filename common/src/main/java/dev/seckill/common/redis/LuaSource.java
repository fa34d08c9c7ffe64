package dev.seckill.common.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a script from {@code scripts/lua}, which the build packs, with the files it includes put in front. */
public final class LuaSource {
    private static final Pattern INCLUDES = Pattern.compile("^-- include: (.+)$", Pattern.MULTILINE);

    private LuaSource() {}

    public static String of(String name) {
        String script = read(name);
        Matcher includes = INCLUDES.matcher(script);
        if (!includes.find()) {
            return script;
        }
        return Splitter.on(", ")
                        .splitToStream(includes.group(1))
                        .map(file -> read("include/" + file))
                        .collect(joining())
                + script;
    }

    private static String read(String name) {
        try {
            return Resources.toString(Resources.getResource(LuaSource.class, "/lua/" + name + ".lua"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
