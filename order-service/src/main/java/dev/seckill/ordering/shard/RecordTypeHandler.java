package dev.seckill.ordering.shard;

import com.baomidou.mybatisplus.autoconfigure.ConfigurationCustomizer;
import com.google.common.base.CaseFormat;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import org.apache.ibatis.type.JdbcType;
import org.apache.ibatis.type.TypeHandler;
import org.apache.ibatis.type.TypeHandlerRegistry;

/**
 * Reads a whole row as a record whose components are named after its columns. MyBatis would match each name against
 * each column anew for every row, which is nearly all the cost of reading a wide one.
 */
public final class RecordTypeHandler<R> implements TypeHandler<R> {
    private final Constructor<R> constructor;
    private final List<Column> columns;

    private record Column(String name, TypeHandler<?> reader) {}

    private RecordTypeHandler(Class<R> type, TypeHandlerRegistry readers) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        this.columns = components.stream()
                .map(component -> new Column(
                        CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, component.getName()),
                        readers.getTypeHandler(component.getType())))
                .toList();
        try {
            this.constructor = type.getConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /**
     * Registers a handler for each type. None may be a statement's sole parameter, which MyBatis would treat as a
     * single value.
     */
    public static ConfigurationCustomizer registering(List<Class<?>> types) {
        return mybatis -> types.forEach(type -> register(type, mybatis.getTypeHandlerRegistry()));
    }

    private static <R> void register(Class<R> type, TypeHandlerRegistry readers) {
        readers.register(type, new RecordTypeHandler<>(type, readers));
    }

    @Override
    public R getResult(ResultSet row, String anyColumn) throws SQLException {
        Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = columns.get(i).reader().getResult(row, columns.get(i).name());
        }
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public R getResult(ResultSet row, int anyColumn) throws SQLException {
        return getResult(row, "");
    }

    @Override
    public R getResult(CallableStatement call, int parameter) throws SQLException {
        throw new SQLFeatureNotSupportedException("A record is a whole row");
    }

    @Override
    public void setParameter(PreparedStatement statement, int parameter, R value, JdbcType type) throws SQLException {
        throw new SQLFeatureNotSupportedException("A record is a whole row");
    }
}
