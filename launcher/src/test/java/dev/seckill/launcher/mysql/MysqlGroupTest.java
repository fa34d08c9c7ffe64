package dev.seckill.launcher.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.seckill.launcher.process.Poll;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("integration")
class MysqlGroupTest {
    private static final String[] MEMBERS = {"mysql-1", "mysql-2", "mysql-3"};

    private LocalStack stack;

    @Test
    void theServicesUrlReachesEveryCommitAfterAFailoverAndAfterAllMembersWereKilled(@TempDir Path dir)
            throws SQLException {
        assumeTrue(MysqlGroup.isSupported(), "MariaDB has no Group Replication");
        stack = LocalStack.create(dir, StackOptions.onFreePorts().withHa()).downOnExit();
        try {
            stack.start(MEMBERS);
            update("CREATE DATABASE seckill_test");
            update("CREATE TABLE seckill_test.payments (id INT PRIMARY KEY)");
            update("INSERT INTO seckill_test.payments VALUES (1)");
            assertThat(stack.mysqlPrimary()).contains("mysql-1");

            stack.kill("mysql-1");
            assertThat(Poll.until(
                            Duration.ofMinutes(1),
                            Duration.ofMillis(200),
                            () -> stack.mysqlPrimary().isPresent()))
                    .isTrue();
            update("INSERT INTO seckill_test.payments VALUES (2)");

            // The first member lacks the second row, so the group must not start from it.
            stack.kill(MEMBERS);
            stack.start(MEMBERS);
            assertThat(stack.mysqlPrimary().orElseThrow()).isNotEqualTo("mysql-1");
            update("INSERT INTO seckill_test.payments VALUES (3)");

            assertThat(payments()).isEqualTo("1,2,3");
        } finally {
            stack.kill(MEMBERS);
        }
    }

    private void update(String sql) throws SQLException {
        try (Connection connection = connectAsAService();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private String payments() throws SQLException {
        try (Connection connection = connectAsAService();
                Statement statement = connection.createStatement();
                ResultSet row =
                        statement.executeQuery("SELECT GROUP_CONCAT(id ORDER BY id) FROM seckill_test.payments")) {
            row.next();
            return row.getString(1);
        }
    }

    private Connection connectAsAService() throws SQLException {
        return DriverManager.getConnection(
                stack.serviceSettings("seckill-1").get("spring.datasource.url"), MysqlGroup.SERVICE_USER, "");
    }
}
