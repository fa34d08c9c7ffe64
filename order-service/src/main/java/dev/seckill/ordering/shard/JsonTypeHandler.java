package dev.seckill.ordering.shard;

import dev.seckill.common.json.Json;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.apache.ibatis.type.BaseTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandlerRegistry;
import org.jspecify.annotations.Nullable;

/** Reads and writes a column that holds one type as JSON. */
public final class JsonTypeHandler<T> extends BaseTypeHandler<T> {

    private final Class<T> type;
    private final @Nullable T ifNull;

    private JsonTypeHandler(Class<T> type, @Nullable T ifNull) {
        this.type = type;
        this.ifNull = ifNull;
    }

    public static <T> void register(TypeHandlerRegistry handlers, Class<T> type, @Nullable T ifNull) {
        handlers.register(type, new JsonTypeHandler<>(type, ifNull));
    }

    @Override
    public void setNonNullParameter(PreparedStatement statement, int parameter, T value, JdbcType jdbcType)
            throws SQLException {
        statement.setString(parameter, Json.write(value));
    }

    @Override
    public @Nullable T getNullableResult(ResultSet row, String column) throws SQLException {
        return parse(row.getString(column));
    }

    @Override
    public @Nullable T getNullableResult(ResultSet row, int column) throws SQLException {
        return parse(row.getString(column));
    }

    @Override
    public @Nullable T getNullableResult(CallableStatement call, int parameter) throws SQLException {
        return parse(call.getString(parameter));
    }

    private @Nullable T parse(@Nullable String json) {
        return json == null ? ifNull : Json.read(json, type);
    }
}
