package dev.seckill.loadtest.baseline.shop;

/** The well-known ways to sell a limited stock. */
public enum Technique {
    GUARDED_UPDATE("MySQL guarded UPDATE"),
    SELECT_FOR_UPDATE("MySQL SELECT FOR UPDATE"),
    VERSION_CHECK("MySQL version compare-and-set"),
    DECR("Redis DECR"),
    WATCH_MULTI("Redis WATCH/MULTI"),
    LIST_POP("Redis list pop"),
    SET_NX_LOCK("Redis SET NX lock"),
    REDISSON_LOCK("Redisson lock"),
    LUA_STREAM("Redis Lua and stream"),
    /** This technique oversells on purpose, to show that the benchmark's stock check can fail. */
    READ_THEN_WRITE("MySQL read-then-write (unsound)");

    private final String title;

    Technique(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
