package dev.seckill.system.upgrade;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.seckill.launcher.mysql.MysqlServer;
import dev.seckill.launcher.stack.LocalStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Every schema of a stack with one MySQL server. Unlike mysqldump's, this SQL is short and loads on MariaDB too. */
final class MysqlDump {
    private static final String END = ";\n";

    private MysqlDump() {}

    static Connection connect(LocalStack stack) throws SQLException {
        return DriverManager.getConnection(stack.catalogueServer() + "&tinyInt1isBit=false", MysqlServer.USER, "");
    }

    static void save(LocalStack stack, Path file) throws IOException, SQLException {
        List<String> dump = new ArrayList<>();
        Map<String, String> firstTableByDefinition = new HashMap<>();
        try (Connection mysql = connect(stack);
                Statement sql = mysql.createStatement()) {
            for (String schema : column(sql, "SHOW DATABASES LIKE 'seckill\\_%'", 1)) {
                dump.add(portable(
                        column(sql, "SHOW CREATE DATABASE " + schema, 2).getFirst()));
                for (String name : column(sql, "SHOW TABLES FROM " + schema, 1)) {
                    String table = schema + "." + name;
                    String created =
                            column(sql, "SHOW CREATE TABLE " + table, 2).getFirst();
                    String definition = portable(created.substring(created.indexOf('(')));
                    String twin = firstTableByDefinition.putIfAbsent(definition, table);
                    // LIKE would lose the name of a constraint and the next automatic id.
                    boolean isCopy = twin != null && !definition.matches("(?s).*(CONSTRAINT|AUTO_INCREMENT=).*");
                    dump.add("CREATE TABLE " + table + " " + (isCopy ? "LIKE " + twin : definition));
                    dump.addAll(inserts(sql, table));
                }
            }
        }
        Files.writeString(file, String.join(END, dump) + END);
    }

    static void load(Path file, LocalStack stack) throws IOException, SQLException {
        try (Connection mysql = connect(stack);
                Statement sql = mysql.createStatement()) {
            for (String statement : Files.readString(file).split(END, -1)) {
                if (!statement.isEmpty()) {
                    sql.execute(statement);
                }
            }
        }
    }

    /** No migration names this collation. It is MySQL's default, and MariaDB has another. */
    private static String portable(String definition) {
        return definition.replaceAll(" COLLATE[ =]utf8mb4_0900_ai_ci| /\\*!80016 [^*]*\\*/", "");
    }

    private static List<String> column(Statement sql, String query, int number) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(number));
            }
        }
        return values;
    }

    private static List<String> inserts(Statement sql, String table) throws SQLException {
        List<String> inserts = new ArrayList<>();
        try (ResultSet rows = sql.executeQuery("SELECT * FROM " + table)) {
            while (rows.next()) {
                List<String> values = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    values.add(literal(rows, column));
                }
                inserts.add("INSERT INTO " + table + " VALUES (" + String.join(", ", values) + ")");
            }
        }
        return inserts;
    }

    private static String literal(ResultSet row, int column) throws SQLException {
        if (row.getObject(column) == null) {
            return "NULL";
        }
        return switch (row.getMetaData().getColumnType(column)) {
            case Types.TINYINT, Types.INTEGER, Types.BIGINT -> row.getString(column);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> binary(row.getBytes(column));
            default -> quoted(row.getString(column));
        };
    }

    private static String binary(byte[] bytes) {
        String text = new String(bytes, ISO_8859_1);
        return text.matches("\\p{Print}*")
                ? quoted(text)
                : "0x" + HexFormat.of().formatHex(bytes);
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "''").replace("\n", "\\n") + "'";
    }
}
