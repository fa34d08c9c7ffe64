package dev.seckill.gateway.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.feed.SaleState;
import dev.seckill.common.json.Json;
import dev.seckill.gateway.http.Gzip;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.util.RawValue;

/** A campaign as buyers see it, encoded and compressed once for each change. The digest is the same on every gateway. */
@SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
public record CampaignPage(Summary summary, HashCode digest, byte[] json, Supplier<byte[]> gzipped) {

    /** A campaign has the first of these states that any of its sales has. */
    private static final List<SaleState> STATES =
            List.of(SaleState.OPEN, SaleState.SCHEDULED, SaleState.PAUSED, SaleState.SOLD_OUT, SaleState.ENDED);

    /** What the list of campaigns shows. The start is that of the first wave. */
    public record Summary(
            String id,
            String title,
            ZoneId timeZone,
            @JsonUnwrapped CampaignLimits limits,
            SaleState state,
            Instant startsAt) {

        static Summary of(String id, CampaignTerms terms, SaleState state, Instant startsAt) {
            return new Summary(id, terms.title(), terms.timeZone(), terms.limits(), state, startsAt);
        }
    }

    private record View(@JsonUnwrapped Summary summary, List<Wave> waves) {}

    private record Wave(Instant startsAt, List<Product> products) {}

    private record Product(String productId, String title, List<RawValue> variants) {}

    /** Returns the previous page itself if none of the sales has changed. */
    static CampaignPage of(String id, CampaignTerms terms, List<SalePage> sales, @Nullable CampaignPage previous) {
        Hasher hasher = Hashing.murmur3_128().newHasher().putBytes(Json.bytes(terms));
        sales.forEach(sale -> hasher.putLong(sale.digest().asLong()));
        HashCode digest = hasher.hash();
        if (previous != null && previous.digest.equals(digest)) {
            return previous;
        }
        List<Wave> waves = new ArrayList<>();
        sales.stream()
                .collect(groupingBy(
                        sale -> sale.snapshot().terms().window().startsAt(), TreeMap::new, Collectors.toList()))
                .forEach((start, ofWave) -> waves.add(new Wave(start, productsOf(ofWave))));
        SaleState state = sales.stream()
                .map(SalePage::state)
                .min(Comparator.comparingInt(STATES::indexOf))
                .orElseThrow();
        var summary = Summary.of(id, terms, state, waves.getFirst().startsAt());
        byte[] json = Json.bytes(new View(summary, waves));
        return new CampaignPage(summary, digest, json, Suppliers.memoize(() -> Gzip.compress(json)));
    }

    private static List<Product> productsOf(List<SalePage> wave) {
        List<Product> products = new ArrayList<>();
        wave.stream()
                .collect(groupingBy(
                        sale -> sale.snapshot().terms().offer().productId(), LinkedHashMap::new, Collectors.toList()))
                .forEach((productId, variants) -> products.add(new Product(
                        productId,
                        variants.getFirst().snapshot().terms().display().title(),
                        variants.stream()
                                .map(sale -> new RawValue(new String(sale.json(), UTF_8)))
                                .toList())));
        return products;
    }
}
