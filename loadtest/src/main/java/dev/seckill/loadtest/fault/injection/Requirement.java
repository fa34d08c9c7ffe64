package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.mysql.MysqlGroup;
import java.util.function.BooleanSupplier;

/** Something that a scenario needs, and that not every machine has. */
public enum Requirement {
    GROUP_REPLICATION("MySQL, because MariaDB has no Group Replication", MysqlGroup::isSupported),
    /** The {@code seckill} script sets this variable inside the network and mount namespaces that it makes. */
    NAMESPACES("root on Linux, with nftables", () -> System.getenv("SECKILL_OWN_NAMESPACES") != null),
    FAKE_TIME("libfaketime", () -> System.getenv(ClockFault.LIBRARY) != null);

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // The checks keep no state.
    private final BooleanSupplier check;

    Requirement(String description, BooleanSupplier check) {
        this.description = description;
        this.check = check;
    }

    public String description() {
        return description;
    }

    public boolean isMet() {
        return check.getAsBoolean();
    }
}
