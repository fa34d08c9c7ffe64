package dev.seckill.launcher.standin;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The faults that are switched on. Each is for the trades of one provider whose number contains a text, such as a sale's id. */
final class Faults {

    private final Map<Scope, Set<Fault>> byScope = new ConcurrentHashMap<>();

    private record Scope(String provider, String match) {}

    void set(String provider, String match, Set<Fault> faults) {
        byScope.put(new Scope(provider, match), faults);
    }

    boolean has(Fault fault, String provider, String tradeId) {
        return byScope.entrySet().stream()
                .anyMatch(entry -> entry.getValue().contains(fault)
                        && entry.getKey().provider().equals(provider)
                        && tradeId.contains(entry.getKey().match()));
    }
}
