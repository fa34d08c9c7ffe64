package dev.seckill.gateway.support;

import com.google.common.hash.BloomFilter;
import com.nimbusds.jwt.JWTClaimsSet;
import dev.seckill.common.caller.Secret;
import dev.seckill.common.feed.BlacklistSnapshot;
import dev.seckill.common.feed.BloomFilters;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
import dev.seckill.common.sale.SaleTerms;
import dev.seckill.gateway.auth.TokenSigner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** The secrets, tokens and feed entries that the gateway's tests start from. */
public final class Fixtures {
    public static final String SALE_ID = "s0000001";
    public static final Secret BUYER_KEY = new Secret("b".repeat(32));
    public static final Secret PRESSURE_TEST_KEY = new Secret("p".repeat(32));

    public static final Map<String, Object> SECRETS = Map.of(
            "seckill.allow-weak-secrets", "true",
            "SECKILL_JWT_SECRET", BUYER_KEY.text(),
            "SECKILL_ADMIN_SECRET", "a".repeat(32),
            "SECKILL_PRESSURE_TEST_SECRET", PRESSURE_TEST_KEY.text(),
            "SECKILL_INTERNAL_SECRET", "i".repeat(32));

    private static final String TERMS = """
            {"productId":"p-1","kind":"GOODS","mode":"FIRST_COME","title":"Phone","price":9900,"currency":"CNY",
             "startsAt":"2030-06-18T12:00:00Z","endsAt":"2030-06-18T13:00:00Z","draft":false,"waitlist":false,
             "maxQuantity":1,"onePerBuyer":true,"allowRebuy":true,"buyerRefunds":false,"paymentWindowSeconds":1800,
             "paymentGraceSeconds":60,"holdExpiry":false,"maxClaimsPerSecond":10000,"burst":10000}""";

    private Fixtures() {}

    /** Returns a sale that opens at {@link ControlledClock#START} for an hour, with these terms changed. */
    public static SaleSnapshot sale(Lane lane, long version, SaleSnapshot.OperatorState state, Map<String, ?> changes) {
        ObjectNode terms = Json.read(TERMS, ObjectNode.class);
        changes.forEach(terms::putPOJO);
        return new SaleSnapshot(
                new SaleRef(lane, SALE_ID, new Shard(0, 0), 8),
                version,
                state,
                100,
                Json.read(Json.write(terms), SaleTerms.class),
                null,
                null);
    }

    public static BlacklistSnapshot blacklist(long revision, Map<String, Long> ranges, String... suspects) {
        return new BlacklistSnapshot(revision, bloomFilterOf(suspects), ranges);
    }

    public static String bloomFilterOf(String... members) {
        BloomFilter<CharSequence> filter = BloomFilters.forUpTo(members.length);
        List.of(members).forEach(filter::put);
        return BloomFilters.encode(filter);
    }

    /** Returns an Authorization header that is good for a day. */
    public static String bearer(String buyerId, String scope, Secret key) {
        return "Bearer "
                + TokenSigner.sign(
                        new JWTClaimsSet.Builder().subject(buyerId).claim("scope", scope),
                        ControlledClock.START.plus(Duration.ofDays(1)),
                        key);
    }
}
