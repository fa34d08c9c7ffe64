package dev.seckill.launcher.stack;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.files.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The file that stores a stack's options. Its version describes the whole folder, which later releases must open. */
record OptionsFile(Path path) {

    private static final int VERSION = 1;

    Optional<StackOptions> read() {
        try {
            return TextFiles.read(path).map(JsonMapper.shared()::readTree).map(this::parse);
        } catch (JacksonException | IllegalArgumentException e) {
            String reason = e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage();
            throw new LauncherException(path + " is damaged: " + reason, e);
        }
    }

    void write(StackOptions options) throws IOException {
        ObjectNode json = JsonMapper.shared()
                .createObjectNode()
                .put("version", VERSION)
                .put("port", options.port())
                .put("instances", options.instances())
                .put("redis", options.redis().toString())
                .put("mysqlServers", options.mysqlServers())
                .put("ha", options.ha());
        options.settings().forEach(json.putObject("settings")::put);
        TextFiles.writePrivately(path, json.toPrettyString() + "\n");
    }

    private StackOptions parse(JsonNode json) {
        int version = json.required("version").intValue();
        if (version > VERSION) {
            throw new LauncherException("%s is from a newer release: it has version %d, and this one reads up to %d."
                    .formatted(path, version, VERSION));
        }
        Map<String, String> settings = new TreeMap<>();
        json.required("settings").forEachEntry((key, value) -> settings.put(key, value.asString()));
        return new StackOptions(
                json.required("port").intValue(),
                json.required("instances").intValue(),
                RedisLayout.valueOf(json.required("redis").asString().toUpperCase(Locale.ROOT)),
                json.required("mysqlServers").intValue(),
                json.path("ha").asBoolean(false),
                settings);
    }
}
