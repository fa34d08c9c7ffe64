package dev.seckill.launcher.mysql;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The commands and options that differ between MySQL and MariaDB, which is used where MySQL is not installed. */
enum MysqlDistribution {
    MYSQL {
        @Override
        List<String> initialiser(Path mysqld) {
            return List.of(mysqld.toString(), "--no-defaults", "--initialize-insecure");
        }

        @Override
        List<String> serverOptions() {
            return List.of("--mysqlx=OFF", "--secure-file-priv=NULL", "--loose-innodb-redo-log-capacity=64M");
        }
    },

    MARIADB {
        @Override
        List<String> initialiser(Path mysqld) throws IOException {
            Path base = mysqld.toRealPath().resolveSibling("..").normalize();
            Path installer = Stream.of("bin", "scripts")
                    .map(folder -> base.resolve(folder).resolve("mariadb-install-db"))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .orElseThrow(() -> new LauncherException("Cannot find mariadb-install-db under " + base + "."));
            return List.of(
                    installer.toString(),
                    "--no-defaults",
                    "--basedir=" + base,
                    "--auth-root-authentication-method=normal",
                    "--skip-test-db",
                    "--force");
        }

        @Override
        List<String> serverOptions() {
            return List.of("--character-set-server=utf8mb4", "--aria-pagecache-buffer-size=8M");
        }
    };

    static MysqlDistribution ofServer(Path mysqld) {
        return Commands.outputOf(mysqld.toString(), "--version").contains("MariaDB") ? MARIADB : MYSQL;
    }

    static MysqlDistribution ofData(Path databases) {
        return Files.exists(databases.resolve("aria_log_control")) ? MARIADB : MYSQL;
    }

    /** Returns the command that creates the system tables, with a root user who has no password. */
    abstract List<String> initialiser(Path mysqld) throws IOException;

    abstract List<String> serverOptions();
}
