package dev.seckill.loadtest.audit;

import java.util.Map;
import java.util.stream.Stream;

/**
 * One bucket of a sale in Redis, at one instant.
 *
 * @param key of the hash that has the fields
 * @param holds as stored, by buyer id; the empty id marks that the hash has not been lost
 */
public record Bucket(String key, Map<String, String> fields, Map<String, String> holds) {

    record Hold(String orderId, int quantity) {}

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

    int sentTo(Bucket taker) {
        return units("sent:" + taker.index());
    }

    int receivedFrom(Bucket giver) {
        return units("received:" + giver.index());
    }

    Stream<Hold> liveHolds() {
        return holds.values().stream()
                .filter(hold -> hold.startsWith("live|"))
                .map(hold -> hold.split("\\|", 4))
                .map(parts -> new Hold(parts[1], Integer.parseInt(parts[2])));
    }
}
