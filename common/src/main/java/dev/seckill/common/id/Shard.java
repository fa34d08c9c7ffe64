package dev.seckill.common.id;

import java.util.Objects;

/** The order database and table that hold all of one sale's orders. */
public record Shard(int database, int table) {
    public static final int TABLES = 16;

    /** An order id has two base-36 digits for the number of its database. */
    public static final int DATABASES_MAX = 36 * 36;

    public Shard {
        Objects.checkIndex(database, DATABASES_MAX);
        Objects.checkIndex(table, TABLES);
    }

    /** Chooses a new sale's shard. The result is stored with the sale, so that adding a database moves no data. */
    public static Shard forProduct(String productId, int databases) {
        int place = StableHash.of(productId, databases * TABLES);
        return new Shard(place % databases, place / databases);
    }
}
