package dev.seckill.system.upgrade;

import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A request and its reply. An export is kept as a list of objects, so that its columns compare as fields do. */
record Exchange(StoredRequest request, int status, JsonNode reply) {
    static Exchange of(StoredRequest request, SeckillClient client) {
        Reply reply = request.send(client);
        boolean isExport = reply.header("Content-Type").orElse("").startsWith("text/csv");
        return new Exchange(request, reply.status(), isExport ? rowsOf(reply.body()) : reply.json());
    }

    /** Each field of this reply that the later one lacks or has changed. The later one may have more. */
    List<String> changesIn(Exchange later) {
        return status == later.status
                ? changes("", reply, later.reply).toList()
                : List.of("the status was %d and is %d %s".formatted(status, later.status, later.reply));
    }

    private static Stream<String> changes(String path, JsonNode was, JsonNode is) {
        if (was.isObject() && is.isObject()) {
            return was.propertyStream()
                    .flatMap(field -> changes(path + "/" + field.getKey(), field.getValue(), is.path(field.getKey())));
        }
        if (was.isArray() && is.isArray() && was.size() == is.size()) {
            return IntStream.range(0, was.size()).boxed().flatMap(i -> changes(path + "/" + i, was.get(i), is.get(i)));
        }
        return was.equals(is)
                ? Stream.empty()
                : Stream.of("%s was %s and is %s".formatted(path, was, is.isMissingNode() ? "missing" : is));
    }

    private static JsonNode rowsOf(String export) {
        CSVFormat format = CSVFormat.DEFAULT.builder().setHeader().get();
        try (CSVParser rows = format.parse(new StringReader(export.replace("\uFEFF", "")))) {
            return JsonMapper.shared()
                    .valueToTree(rows.stream().map(CSVRecord::toMap).toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
