package dev.seckill.ordering.shard;

/** A MySQL server. Its URL names no schema. */
public record Server(String url, String user, String password) {
    @Override
    public String toString() {
        return "a MySQL server";
    }
}
