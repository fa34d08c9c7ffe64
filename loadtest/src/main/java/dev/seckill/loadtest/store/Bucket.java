package dev.seckill.loadtest.store;

import java.util.Map;
import java.util.stream.Stream;

/**
 * One bucket of a sale in Redis, at one instant.
 *
 * @param key the key of the hash that has the fields
 * @param holds the stored holds by buyer id. An entry with an empty id shows that the hash has not been lost.
 */
public record Bucket(String key, Map<String, String> fields, Map<String, String> holds) {

    public record Hold(String orderId, int quantity) {}

    public int index() {
        return Integer.parseInt(key.substring(key.lastIndexOf(':') + 1));
    }

    public String phase() {
        return fields.getOrDefault("phase", "missing");
    }

    public boolean isOpen() {
        return phase().equals("open") && holds.containsKey("");
    }

    public long epoch() {
        return Long.parseLong(fields.getOrDefault("epoch", "0"));
    }

    public int available() {
        return units("available");
    }

    public int units(String field) {
        return Integer.parseInt(fields.getOrDefault(field, "0"));
    }

    public int sentTo(Bucket taker) {
        return units("sent:" + taker.index());
    }

    public int receivedFrom(Bucket giver) {
        return units("received:" + giver.index());
    }

    public Stream<Hold> liveHolds() {
        return holds.values().stream()
                .filter(hold -> hold.startsWith("live|"))
                .map(hold -> hold.split("\\|", 4))
                .map(parts -> new Hold(parts[1], Integer.parseInt(parts[2])));
    }
}
