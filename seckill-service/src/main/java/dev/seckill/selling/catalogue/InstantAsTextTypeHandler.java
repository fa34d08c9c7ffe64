package dev.seckill.selling.catalogue;

import dev.seckill.common.time.SqlTimes;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import org.apache.ibatis.type.InstantTypeHandler;
import org.apache.ibatis.type.JdbcType;
import org.springframework.stereotype.Component;

@Component
class InstantAsTextTypeHandler extends InstantTypeHandler {
    @Override
    public void setNonNullParameter(PreparedStatement statement, int parameter, Instant time, JdbcType type)
            throws SQLException {
        statement.setString(parameter, SqlTimes.text(time));
    }
}
