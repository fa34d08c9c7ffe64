package dev.seckill.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.MysqlConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The base of tests on a stack that traces every request, and keeps a closed sale's data for only seconds. */
public abstract class AbstractRetentionStackTest extends AbstractStackTest {

    protected static final FakeCollector COLLECTOR = new FakeCollector();
    protected static final FakeEventReceiver EVENT_RECEIVER = new FakeEventReceiver();
    protected static final Duration ORDERS_KEPT = Duration.ofDays(1);

    @Override
    protected LocalStack sharedStack() throws IOException {
        return SharedStacks.named(
                "retention",
                options -> options.withSettings(Map.of(
                        "management.opentelemetry.tracing.export.otlp.endpoint",
                        COLLECTOR.url(),
                        "management.opentelemetry.tracing.export.schedule-delay",
                        "200ms",
                        "management.tracing.sampling.probability",
                        "1",
                        "seckill.events.url",
                        EVENT_RECEIVER.url(),
                        "seckill.retention.personal-data",
                        "1s",
                        "seckill.retention.orders",
                        Long.toString(ORDERS_KEPT.toDays()))));
    }

    /** Returns each table of MySQL and each key of Redis that holds any of the texts, in either lane. */
    protected List<String> placesWith(String... texts) {
        List<String> places = new ArrayList<>();
        try (var mysql = new MysqlConnection(stack.catalogueServer())) {
            for (String table : mysql.column(
                    "SELECT CONCAT(table_schema, '.', table_name) FROM information_schema.tables WHERE table_schema LIKE 'seckill%'")) {
                String rows = mysql.sql("SELECT * FROM " + table).query().listOfRows().stream()
                        .flatMap(row -> row.values().stream())
                        .map(value -> value instanceof byte[] bytes ? new String(bytes, UTF_8) : String.valueOf(value))
                        .collect(joining(" "));
                if (Stream.of(texts).anyMatch(rows::contains)) {
                    places.add(table.replaceAll("_\\d+", ""));
                }
            }
        }
        redis.commands().keys("*").stream()
                .filter(key -> Stream.of(texts).anyMatch((key + contentOf(key))::contains))
                .forEach(places::add);
        return places;
    }

    protected void assertPassesTheAudit(String saleId) {
        assertThat(new Auditor(stack, Lane.REAL, Duration.ofSeconds(15))
                        .audit(saleId)
                        .findings())
                .isEmpty();
    }

    private Object contentOf(String key) {
        return switch (redis.commands().type(key)) {
            case "hash" -> redis.commands().hgetall(key);
            case "zset" -> redis.commands().zrange(key, 0, -1);
            case "stream" -> redis.commands().xrange(key, io.lettuce.core.Range.unbounded());
            default -> String.valueOf(redis.commands().get(key));
        };
    }
}
