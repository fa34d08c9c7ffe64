package dev.seckill.loadtest.fault.injection;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Commands;
import dev.seckill.launcher.stack.LocalStack;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Drops packets between the processes of a stack, with nftables in the run's own network namespace. All of them share the
 * loopback address, so each gets a group id of its own, and each connection is marked with that of the process that opened it.
 */
public final class Network {
    private static final int FIRST_GROUP_ID = 61_000;
    private static final Pattern COUNTER = Pattern.compile("counter packets (\\d+)");
    private static final AtomicInteger TABLES = new AtomicInteger();

    private Network() {}

    /** Which packets are lost, as seen from the processes that are named first. */
    public enum Damage {
        CUT("was cut off both ways", true, true, 100),
        CANNOT_SEND("could not send", true, false, 100),
        CANNOT_RECEIVE("could not receive", false, true, 100),
        /** TCP waits at least 200 ms before it sends a lost packet again, so this link is slow but works. */
        SLOW("lost one packet in ten", true, true, 10);

        private final String description;
        private final boolean outgoing;
        private final boolean incoming;
        private final int percent;

        Damage(String description, boolean outgoing, boolean incoming, int percent) {
            this.description = description;
            this.outgoing = outgoing;
            this.incoming = incoming;
            this.percent = percent;
        }

        String description() {
            return description;
        }
    }

    /** Damage that is in force. Closing it mends the links. */
    record Partition(String table) implements AutoCloseable {
        long droppedPackets() {
            return COUNTER.matcher(nft("list table ip " + table))
                    .results()
                    .mapToLong(counter -> Long.parseLong(counter.group(1)))
                    .sum();
        }

        @Override
        public void close() {
            nft("delete table ip " + table);
        }
    }

    /** Must be called before the processes start. */
    public static void identifyProcessesOf(LocalStack stack) {
        var rules = new StringBuilder();
        for (String name : stack.names()) {
            int group = groupOf(stack, name);
            // MySQL switches to root's group as it starts. In a user namespace, that is still the group
            // that it was given.
            stack.setCommandPrefix(
                    name,
                    List.of("setpriv", "--regid=" + group, "--clear-groups", "unshare", "--user", "--map-root-user"));
            rules.append("ct direction original meta skgid %s ct mark set %s;".formatted(group, group));
        }
        addTable("output", rules.toString());
    }

    static Partition damage(LocalStack stack, Damage damage, List<String> these, List<String> others) {
        var rules = new StringBuilder();
        for (String one : these) {
            for (String other : others) {
                if (damage.outgoing) {
                    rules.append(dropping(stack, one, other, damage.percent));
                }
                if (damage.incoming) {
                    rules.append(dropping(stack, other, one, damage.percent));
                }
            }
        }
        // A packet that is dropped as it arrives vanishes silently. One that is dropped as it leaves is an
        // error to its sender.
        return new Partition(addTable("input", rules.toString()));
    }

    /** The first rule is for connections that the sender opened, and the second for those that the receiver opened. */
    private static String dropping(LocalStack stack, String sender, String receiver, int percent) {
        String drop = "numgen random mod 100 <= %s counter drop;".formatted(percent - 1);
        return "ct mark %s tcp dport %s %s".formatted(groupOf(stack, sender), portsOf(stack, receiver), drop)
                + "ct mark %s tcp sport %s %s".formatted(groupOf(stack, receiver), portsOf(stack, sender), drop);
    }

    @CanIgnoreReturnValue
    private static String addTable(String hook, String rules) {
        String table = "seckill_" + TABLES.incrementAndGet();
        nft("table ip %s { chain faults { type filter hook %s priority 0; %s }; }".formatted(table, hook, rules));
        return table;
    }

    private static int groupOf(LocalStack stack, String name) {
        return FIRST_GROUP_ID + stack.names().indexOf(name);
    }

    private static String portsOf(LocalStack stack, String name) {
        return stack.ports(name).stream().map(String::valueOf).collect(joining(", ", "{ ", " }"));
    }

    @CanIgnoreReturnValue
    private static String nft(String script) {
        if (!Requirement.NAMESPACES.isMet()) {
            throw new LauncherException("Links are cut only in the namespace that ./seckill chaos makes.");
        }
        return Commands.run("nft", script);
    }
}
