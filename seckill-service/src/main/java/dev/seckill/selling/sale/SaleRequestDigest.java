package dev.seckill.selling.sale;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import dev.seckill.common.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * Computes the digest by which a retry of a sale's creation is recognised. The catalogue stores it, so it must not change
 * when fields are added or regrouped. A field that is added later must be null by default, and counts only when it is set.
 */
final class SaleRequestDigest {
    private static final List<String> FIRST_RELEASE_FIELDS = Splitter.on(' ').splitToList("""
            productId kind mode title subtitle rules imageUrl shopId price listPrice faceValue currency entriesOpenAt \
            startsAt endsAt validUntil draft waitlist maxQuantity onePerBuyer allowRebuy requiredScope buyerRefunds \
            paymentWindowSeconds paymentGraceSeconds holdExpiry maxClaimsPerSecond burst""");

    private record Canonical(Map<String, JsonNode> terms, int stock, int buckets) {}

    private SaleRequestDigest() {}

    static String of(JsonNode terms, int stock, int buckets) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        FIRST_RELEASE_FIELDS.forEach(name -> fields.put(name, terms.required(name)));
        terms.propertyNames().stream()
                .filter(terms::hasNonNull)
                .sorted()
                .forEach(name -> fields.putIfAbsent(name, terms.get(name)));
        return Hashing.sha256()
                .hashBytes(Json.bytes(new Canonical(fields, stock, buckets)))
                .toString();
    }
}
