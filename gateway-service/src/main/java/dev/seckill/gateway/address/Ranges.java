package dev.seckill.gateway.address;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.address.Addresses;
import inet.ipaddr.IPAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** CIDR ranges with a value each. A look-up costs one hash for each prefix length in use, however many ranges there are. */
public final class Ranges<V> {
    private final List<Map.Entry<Integer, Map<Address, V>>> narrowestFirst;

    /** @param source names where the ranges came from, for the error about one that is none */
    public Ranges(String source, Map<String, V> ranges) {
        NavigableMap<Integer, Map<Address, V>> byLength = new TreeMap<>();
        ranges.forEach((text, value) -> {
            IPAddress range = Addresses.parseRange(text)
                    .orElseThrow(() -> new IllegalArgumentException(
                            source + " has " + text + ", which is no IP address or CIDR range"));
            int length = Address.BITS
                    - range.getBitCount()
                    + requireNonNullElse(range.getPrefixLength(), range.getBitCount());
            byLength.computeIfAbsent(length, unused -> new HashMap<>()).put(Address.of(range.getBytes()), value);
        });
        this.narrowestFirst = List.copyOf(byLength.descendingMap().entrySet());
    }

    /** The value of the narrowest range that holds the address. */
    public @Nullable V find(Address address) {
        return find(address, value -> true);
    }

    public @Nullable V find(Address address, Predicate<V> wanted) {
        for (Map.Entry<Integer, Map<Address, V>> ranges : narrowestFirst) {
            V value = ranges.getValue().get(address.prefix(ranges.getKey()));
            if (value != null && wanted.test(value)) {
                return value;
            }
        }
        return null;
    }
}
