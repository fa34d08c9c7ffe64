package dev.seckill.launcher.mysql;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.Program;
import dev.seckill.launcher.process.Workspace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * A MySQL server that is set up for Group Replication. It starts read-only and outside the group, until {@link MysqlGroup}
 * makes it join.
 *
 * @param number counts from 1
 * @param groupPorts the port on which each member talks to the others
 */
public record GroupMember(int number, int port, List<Integer> groupPorts) implements Program {

    private static final String GROUP_NAME = "5ec4111a-0000-4000-8000-000000000001";

    /**
     * The first statement fails on a read-only server, which then closes the connection, so the driver tries the next address
     * in its URL. The empty transaction needs the group's majority, so it stops a primary that has not yet noticed that it was
     * replaced. MySQL does not run these for root.
     */
    private static final String REFUSE_UNLESS_PRIMARY =
            "SET autocommit = IF(@@super_read_only, 'not the primary', 'ON'), group_replication_consistency = 'BEFORE';"
                    + " BEGIN; COMMIT; SET group_replication_consistency = DEFAULT";

    @Override
    public List<Integer> ports() {
        return List.of(port, groupPort());
    }

    @Override
    public void prepare(Workspace workspace) throws IOException {
        if (!MysqlGroup.isSupported()) {
            throw new LauncherException(
                    "--ha needs MySQL, because MariaDB has no Group Replication. Install micromamba, or set SECKILL_MYSQLD.");
        }
        server().prepare(workspace);
    }

    @Override
    public List<String> command(Workspace workspace) {
        List<String> command = new ArrayList<>(server().command(workspace));
        command.remove("--skip-log-bin");
        command.addAll(List.of(
                "--server-id=" + number,
                "--report-host=" + Loopback.HOST,
                "--log-bin=binlog",
                "--relay-log=relay",
                "--gtid-mode=ON",
                "--enforce-gtid-consistency=ON",
                "--super-read-only=ON",
                "--init-connect=" + REFUSE_UNLESS_PRIMARY,
                "--plugin-load-add=group_replication.so",
                "--group-replication-group-name=" + GROUP_NAME,
                "--group-replication-start-on-boot=OFF",
                "--group-replication-local-address=" + Loopback.address(groupPort()),
                "--group-replication-group-seeds="
                        + groupPorts.stream().map(Loopback::address).collect(joining(",")),
                "--group-replication-ip-allowlist=" + Loopback.HOST,
                // A new primary must apply every commit of the old one before it answers a query.
                "--group-replication-consistency=BEFORE_ON_PRIMARY_FAILOVER",
                "--group-replication-member-expel-timeout=0",
                "--group-replication-unreachable-majority-timeout=3",
                "--group-replication-exit-state-action=READ_ONLY",
                "--group-replication-message-cache-size=128M"));
        return command;
    }

    @Override
    public void checkReady() throws IOException {
        server().checkReady();
    }

    public MysqlServer server() {
        return new MysqlServer(port);
    }

    private int groupPort() {
        return groupPorts.get(number - 1);
    }
}
