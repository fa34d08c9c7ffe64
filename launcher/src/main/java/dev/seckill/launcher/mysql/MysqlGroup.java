package dev.seckill.launcher.mysql;

import static java.util.stream.Collectors.joining;

import dev.seckill.launcher.process.Loopback;
import dev.seckill.launcher.process.ReadinessProbe;
import dev.seckill.launcher.tools.ServerBinary;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The running members of a replication group. The group elects a new primary by itself, but MySQL leaves it to an operator to
 * start the group, and to bring in a restarted member. Each readiness check takes the next of those steps.
 */
public record MysqlGroup(List<GroupMember> running) implements ReadinessProbe {

    public static final int MEMBERS = 3;

    /** The services do not connect as root, because a secondary would let root in. */
    public static final String SERVICE_USER = "seckill";

    private static final String OWN_ROW =
            " FROM performance_schema.replication_group_members WHERE member_id = @@server_uuid";

    /** Returns whether the installed server has Group Replication, which MariaDB lacks. */
    public static boolean isSupported() {
        return MysqlDistribution.ofServer(ServerBinary.MYSQL.find()) == MysqlDistribution.MYSQL;
    }

    /** Returns a URL that leads {@link #SERVICE_USER} to whichever member is the primary when a connection is opened. */
    public static String jdbcUrlOfPrimary(List<GroupMember> members) {
        String addresses =
                members.stream().map(member -> Loopback.address(member.port())).collect(joining(","));
        return MysqlServer.jdbcUrlOf(addresses)
                + "&failOverReadOnly=false&secondsBeforeRetrySource=0&queriesBeforeRetrySource=0&retriesAllDown=1";
    }

    public Optional<GroupMember> primary() {
        return running.stream().filter(MysqlGroup::isPrimary).findFirst();
    }

    @Override
    public void check() throws IOException {
        List<GroupMember> outside = new ArrayList<>();
        for (GroupMember member : running) {
            if (stateOf(member).equals("ERROR")) {
                run(member, "STOP GROUP_REPLICATION");
            }
            if (stateOf(member).equals("OFFLINE")) {
                outside.add(member);
            }
        }
        if (outside.size() == running.size()) {
            if (running.size() < MEMBERS) {
                // A member that is down may hold the latest commits, so the group starts only with all of them.
                return;
            }
            GroupMember first = mostAdvanced();
            bootstrap(first);
            outside.remove(first);
        }
        GroupMember primary = primary().orElseThrow(() -> new IOException("it has no primary"));
        createServiceUser(primary);
        for (GroupMember member : outside) {
            startReplication(member);
        }
        for (GroupMember member : running) {
            String state = stateOf(member);
            if (!state.equals("ONLINE") || !seesMajority(member)) {
                throw new IOException("mysql-%d has not joined; its state is %s".formatted(member.number(), state));
            }
        }
    }

    private GroupMember mostAdvanced() throws IOException {
        GroupMember best = running.getFirst();
        for (GroupMember member : running) {
            if (!holds(member, "GTID_SUBSET('%s', '%s')".formatted(transactionsOf(member), transactionsOf(best)))) {
                best = member;
            }
        }
        return best;
    }

    /** A member applies what it has received when it joins, so those transactions count too. */
    private static String transactionsOf(GroupMember member) throws IOException {
        return run(member, """
                SELECT CONCAT_WS(',', @@gtid_executed, (
                  SELECT received_transaction_set FROM performance_schema.replication_connection_status
                  WHERE channel_name = 'group_replication_applier'))""");
    }

    private static void bootstrap(GroupMember member) throws IOException {
        run(member, "SET GLOBAL group_replication_bootstrap_group = ON");
        try {
            startReplication(member);
        } finally {
            run(member, "SET GLOBAL group_replication_bootstrap_group = OFF");
        }
    }

    private static void startReplication(GroupMember member) throws IOException {
        run(member, "START GROUP_REPLICATION USER = '" + MysqlServer.USER + "'");
    }

    private static void createServiceUser(GroupMember primary) throws IOException {
        if (!holds(primary, "EXISTS (SELECT * FROM mysql.db WHERE user = '" + SERVICE_USER + "')")) {
            run(primary, "CREATE USER IF NOT EXISTS " + SERVICE_USER);
            run(primary, "GRANT ALL ON `seckill\\_%`.* TO " + SERVICE_USER);
        }
    }

    private static boolean isPrimary(GroupMember member) {
        try {
            return holds(member, "member_role = 'PRIMARY' AND NOT @@super_read_only" + OWN_ROW) && seesMajority(member);
        } catch (IOException down) {
            return false;
        }
    }

    private static boolean seesMajority(GroupMember member) throws IOException {
        return holds(
                member,
                "2 * SUM(member_state <> 'UNREACHABLE') > COUNT(*) FROM performance_schema.replication_group_members");
    }

    /** A member that has not tried to join since it started has no row of its own. */
    private static String stateOf(GroupMember member) throws IOException {
        return run(member, "SELECT COALESCE((SELECT member_state" + OWN_ROW + "), 'OFFLINE')");
    }

    private static boolean holds(GroupMember member, String condition) throws IOException {
        return run(member, "SELECT " + condition).equals("1");
    }

    /** Returns the first value of the statement's result, or an empty text if there is none. */
    private static String run(GroupMember member, String sql) throws IOException {
        String url = member.server().jdbcUrl() + "&connectTimeout=2000&socketTimeout=90000";
        try (Connection connection = DriverManager.getConnection(url, MysqlServer.USER, "");
                Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            ResultSet rows = statement.getResultSet();
            return rows.next() ? String.valueOf(rows.getString(1)) : "";
        } catch (SQLException e) {
            throw new IOException("mysql-%d: %s".formatted(member.number(), e.getMessage()), e);
        }
    }
}
