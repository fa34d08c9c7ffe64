package dev.seckill.ordering.shard;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.toSet;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.Shard;
import dev.seckill.common.problem.StoreUnavailableException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Compares {@code seckill.order-databases} with what its servers hold. An order's id names its database by position, so
 * with a changed list an empty database would be made in the place of a full one, and its sales would sell again.
 */
final class ShardLayout {
    private static final int NO_SUCH_TABLE = 1146;

    private final List<MysqlServer> servers;

    /** The order databases that a server holds, and those that it has recorded as existing on any server. */
    private record Survey(Set<Integer> held, Set<Integer> known) {}

    ShardLayout(List<MysqlServer> servers) {
        this.servers = servers;
    }

    /** Throws if the list of databases has changed, as far as the servers that answer can tell. */
    void requireUnchanged() {
        compare(ShardLayout::surveyIfUp);
    }

    /**
     * Throws unless the database is safe to open. A missing one is created only after every server confirms it never
     * existed.
     */
    void requireSafeToOpen(int number) {
        boolean exists = survey(servers.get(number)).held().contains(number);
        compare(exists ? ShardLayout::surveyIfUp : server -> Optional.of(survey(server)));
    }

    private void compare(Function<MysqlServer, Optional<Survey>> ask) {
        Map<MysqlServer, Survey> first = answersOf(Set.copyOf(servers), ask);
        Set<Integer> known = new TreeSet<>();
        first.values().forEach(survey -> known.addAll(survey.known()));
        // Each server that answered is read again, because another instance may have been creating databases meanwhile.
        Map<MysqlServer, Survey> second = answersOf(first.keySet(), ask);
        for (int number : known) {
            checkArgument(
                    number < servers.size(),
                    "seckill.order-databases has been shortened: order database %s exists, but the list has no URL number %s."
                            + " The shard layout can only grow, at its end",
                    number,
                    number + 1);
            Survey survey = second.get(servers.get(number));
            checkArgument(
                    survey == null || survey.held().contains(number),
                    "seckill.order-databases does not match the shard layout: URL number %s leads to a server without %s."
                            + " Put the list back in its order, or restore that database there",
                    number + 1,
                    schema(number));
        }
    }

    /** Records the numbers of all order databases in the given one. Call this only once all of them are open. */
    void writeTo(Connection database) throws SQLException {
        try (PreparedStatement insert = database.prepareStatement(
                "INSERT INTO shard_layout VALUES (?) ON DUPLICATE KEY UPDATE database_number = database_number")) {
            for (int number = 0; number < servers.size(); number++) {
                insert.setInt(1, number);
                insert.executeUpdate();
            }
        }
    }

    private static Map<MysqlServer, Survey> answersOf(
            Set<MysqlServer> asked, Function<MysqlServer, Optional<Survey>> ask) {
        Map<MysqlServer, Survey> answers = new HashMap<>();
        asked.forEach(server -> ask.apply(server).ifPresent(survey -> answers.put(server, survey)));
        return answers;
    }

    private static Optional<Survey> surveyIfUp(MysqlServer server) {
        try {
            return Optional.of(survey(server));
        } catch (StoreUnavailableException down) {
            return Optional.empty();
        }
    }

    private static Survey survey(MysqlServer server) {
        try (Connection connection = server.connect();
                Statement statement = connection.createStatement()) {
            Set<String> schemas = new HashSet<>(column(statement, "SHOW DATABASES"));
            Set<Integer> held = IntStream.range(0, Shard.DATABASES_MAX)
                    .filter(number -> schemas.contains(schema(number)))
                    .boxed()
                    .collect(toSet());
            Set<Integer> known = new HashSet<>(held);
            for (int number : held) {
                knownTo(number, statement).forEach(other -> known.add(Integer.valueOf(other)));
            }
            return new Survey(held, known);
        } catch (SQLException e) {
            throw new StoreUnavailableException("A server of the order databases", e);
        }
    }

    private static List<String> knownTo(int database, Statement statement) throws SQLException {
        try {
            return column(statement, "SELECT database_number FROM " + schema(database) + ".shard_layout");
        } catch (SQLException e) {
            if (e.getErrorCode() == NO_SUCH_TABLE) {
                // The schema's migration has not created this table yet.
                return List.of();
            }
            throw e;
        }
    }

    private static List<String> column(Statement statement, String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery(query)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    private static String schema(int number) {
        return new DatabaseId(Lane.REAL, number).schema();
    }
}
