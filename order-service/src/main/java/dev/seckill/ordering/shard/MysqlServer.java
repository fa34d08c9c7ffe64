package dev.seckill.ordering.shard;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;

/** A MySQL server. Its URL names no schema. */
public record MysqlServer(String url, String user, String password) {
    /** Opens a connection that belongs to no pool and has no schema selected. */
    Connection connect() throws SQLException {
        var properties = new Properties();
        properties.putAll(
                Map.of("user", user, "password", password, "connectTimeout", "2000", "socketTimeout", "5000"));
        return DriverManager.getConnection(url, properties);
    }

    @Override
    public String toString() {
        return "a MySQL server";
    }
}
