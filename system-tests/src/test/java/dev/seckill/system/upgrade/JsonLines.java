package dev.seckill.system.upgrade;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** Files with one JSON value on each line. */
final class JsonLines {
    private JsonLines() {}

    static void write(Path file, List<?> values) throws IOException {
        Files.write(
                file,
                values.stream().map(JsonMapper.shared()::writeValueAsString).toList());
    }

    static <T> List<T> read(Path file, Class<T> type) throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> JsonMapper.shared().readValue(line, type))
                .toList();
    }
}
