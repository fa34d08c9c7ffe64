package dev.seckill.gateway.address;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.address.IpAddresses;
import inet.ipaddr.IPAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Maps CIDR ranges to values. A lookup costs one hash for each prefix length in use, however many ranges there are. */
public final class CidrMap<V> {
    private final List<Map.Entry<Integer, Map<IpAddress, V>>> narrowestFirst;

    /** @param source where the ranges came from, which is named in the error message for an invalid range */
    public CidrMap(String source, Map<String, V> ranges) {
        NavigableMap<Integer, Map<IpAddress, V>> byLength = new TreeMap<>();
        ranges.forEach((text, value) -> {
            IPAddress range = IpAddresses.parseRange(text)
                    .orElseThrow(() -> new IllegalArgumentException(
                            source + " has " + text + ", which is no IP address or CIDR range"));
            int length = IpAddress.BITS
                    - range.getBitCount()
                    + requireNonNullElse(range.getPrefixLength(), range.getBitCount());
            byLength.computeIfAbsent(length, unused -> new HashMap<>()).put(IpAddress.of(range.getBytes()), value);
        });
        this.narrowestFirst = List.copyOf(byLength.descendingMap().entrySet());
    }

    /** Returns the value of the narrowest range that contains the address, or null if no range does. */
    public @Nullable V find(IpAddress address) {
        return find(address, value -> true);
    }

    public @Nullable V find(IpAddress address, Predicate<V> wanted) {
        for (Map.Entry<Integer, Map<IpAddress, V>> ranges : narrowestFirst) {
            V value = ranges.getValue().get(address.prefix(ranges.getKey()));
            if (value != null && wanted.test(value)) {
                return value;
            }
        }
        return null;
    }
}
