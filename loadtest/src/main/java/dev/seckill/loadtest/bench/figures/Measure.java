package dev.seckill.loadtest.bench.figures;

/** What the benchmark reports. The order here is that of the columns. */
public enum Measure {
    UP_SECONDS("seconds for up"),
    DRAW_SECONDS("seconds until its orders are written"),
    STORED_SECONDS("seconds until the orders are stored"),
    PUBLISH_SECONDS("seconds to import and publish"),
    OFFERED("offered/s"),
    ACCEPTED("accepted/s"),
    STORED("orders stored/s"),
    REFUSALS("refusals/s"),
    READS("reads/s"),
    PAYMENTS("payments recorded/s"),
    PURCHASES("whole purchases/s"),
    EVENTS("events delivered/s"),
    EXPORTED("rows exported/s"),
    DELETED("old orders deleted/s"),
    WRONG_ROWS("rows missing or repeated"),
    P99("p99 ms"),
    REFUSAL_P99("p99 ms of 429 and 503"),
    OTHER_OUTCOMES("not 202, 429 or 503"),
    CPU("CPU µs/request"),
    REDIS_COMMANDS("Redis commands/request"),
    MYSQL_STATEMENTS("MySQL statements/request"),
    RESIDENT("resident MiB"),
    RESIDENT_GROWTH("resident, end ÷ a third in"),
    GATEWAY_HEAP("gateway's live heap MiB"),
    OVERSOLD("oversold"),
    UNSOLD("unsold");

    final String heading;

    Measure(String heading) {
        this.heading = heading;
    }
}
