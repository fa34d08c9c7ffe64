package dev.seckill.selling.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.stock.AllowanceRepository.Member;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the claim script decides from a campaign's limits, early access and the number of rebuys. */
@Tag("integration")
class CampaignScriptsTest {

    @RegisterExtension
    static final RealRedis REDIS = new RealRedis();

    private static final CampaignRef CAMPAIGN = new CampaignRef(Lane.REAL, "c0000001", 0, 1);
    private static final String ALLOWANCES = BucketKeys.allowances(CAMPAIGN, 0);
    private static final String LIMITS = "{\"maxUnitsPerBuyer\":4,\"maxUnitsPerProduct\":2}";

    @BeforeEach
    void markTheOrdersAsLoaded() {
        REDIS.commands().zadd(ALLOWANCES, 0, "");
    }

    @Test
    void unitsCountAcrossSizesAndProducts() {
        SaleRef small = open("鞋", Map.of());
        SaleRef large = open("鞋", Map.of());
        SaleRef hat = open("鞋2", Map.of());
        SaleRef bag = open("bag", Map.of());

        assertThat(claim(small, "ann", 1)).isEqualTo("GRANTED");
        assertThat(claim(large, "ann", 2)).isEqualTo("LIMIT maxUnitsPerProduct 1 " + small.id());
        assertThat(claim(large, "ann", 1)).isEqualTo("GRANTED");
        assertThat(claim(hat, "ann", 2)).isEqualTo("GRANTED");
        assertThat(claim(bag, "ann", 1))
                .startsWith("LIMIT maxUnitsPerBuyer 0 ")
                .contains(small.id(), large.id(), hat.id());
        assertThat(claim(small, "ann", 1)).startsWith("HELD ");
        assertThat(List.of(claim(bag, "an", 2), claim(bag, "ann3:bag", 2))).containsOnly("GRANTED");
    }

    @Test
    void claimsInSeveralSalesAreDecidedInOneCallAsIfOneAfterAnother() {
        long deadline = Instant.now().plus(Duration.ofHours(1)).toEpochMilli();
        List<SaleRef> sales =
                List.of(open("shoe", Map.of()), open("shoe", Map.of()), open("hat", Map.of("switch", "PAUSED")));
        List<String> keys = new ArrayList<>();
        List<Object> arguments = new ArrayList<>();
        for (SaleRef sale : sales) {
            keys.addAll(BucketKeys.of(sale, 0).all());
            Collections.addAll(arguments, 20, sale.id(), deadline, 9, "CLAIM");
            Collections.addAll(
                    arguments, "ann", OrderId.next(sale, Instant.now()).value(), 2, "", "", "", "", "");
            Collections.addAll(
                    arguments, "bob", OrderId.next(sale, Instant.now()).value(), 1, "", "", "", "", "");
        }

        assertThat(REDIS.list("claim_in_campaign", keys, arguments.toArray()))
                .containsExactly(
                        "GRANTED",
                        "GRANTED",
                        "LIMIT maxUnitsPerProduct 0 " + sales.getFirst().id(),
                        "GRANTED",
                        "PAUSED",
                        "PAUSED");
        assertThat(sales)
                .extracting(sale -> REDIS.commands().hget(BucketKeys.of(sale, 0).stock(), "available"))
                .containsExactly("7", "9", "10");
    }

    @Test
    void theServiceAndTheScriptNameAnOrderAlike() {
        SaleRef sale = open("鞋", Map.of());
        String orderId = OrderId.next(sale, Instant.now()).value();
        claim(sale, "安😀", orderId, 2, "");

        Member member = Member.of(CAMPAIGN, new CampaignOrder("安😀", "鞋", orderId, 2));

        assertThat(REDIS.commands().zrange(member.key(), 0, -1)).containsExactly("", member.text());
        assertThat(member.orderId()).isEqualTo(orderId);
    }

    @Test
    void aLimitRefusesEveryClaimUntilTheOrdersAreLoadedWhole() {
        SaleRef limited = open("shoe", Map.of());
        SaleRef unlimited =
                open("hat", Map.of("campaignLimits", "{\"maxUnitsPerBuyer\":null,\"maxUnitsPerProduct\":null}"));
        REDIS.commands().del(ALLOWANCES);

        assertThat(REDIS.number("allowance_loaded", List.of(ALLOWANCES), "loading:lost"))
                .isZero();
        assertThat(claim(limited, "ann", 1)).isEqualTo("NOT_OPEN");
        assertThat(claim(unlimited, "ann", 3)).isEqualTo("GRANTED");

        REDIS.commands().zadd(ALLOWANCES, 0, "loading:1");
        assertThat(REDIS.number("allowance_loaded", List.of(ALLOWANCES), "loading:1"))
                .isOne();
        assertThat(claim(limited, "ann", 2)).startsWith("LIMIT maxUnitsPerBuyer 1");
    }

    @Test
    void earlyAccessIsJudgedByRedissClock() {
        long now = System.currentTimeMillis();
        long hour = Duration.ofHours(1).toMillis();
        SaleRef sale = open(
                "shoe",
                Map.of(
                        "startsAt",
                        now + 2 * hour,
                        "earlyAccess",
                        Json.write(Map.of("vip", now - hour, "member", now + hour))));

        assertThat(Stream.of("", "member", "withdrawn", "vip")
                        .map(scope -> claim(
                                sale, "ann", OrderId.next(sale, Instant.now()).value(), 1, scope)))
                .containsExactly("NOT_STARTED", "NOT_STARTED", "NOT_STARTED", "GRANTED");
    }

    @Test
    void creatingABucketAgainRestoresNoUnit() {
        SaleRef sale = open("shoe", Map.of());
        claim(sale, "ann", 1);

        assertThat(REDIS.number("create", BucketKeys.of(sale, 0).all(), 1, 10, 1))
                .isZero();
        assertThat(REDIS.commands().hget(BucketKeys.of(sale, 0).stock(), "available"))
                .isEqualTo("9");
    }

    private static SaleRef open(String productId, Map<String, ?> changes) {
        SaleRef sale = CAMPAIGN.place(SaleIds.next(), productId);
        Map<String, Object> fields = new HashMap<>(Terms.of(1, Terms.State.OPEN).fields());
        fields.putAll(Map.of("productId", productId, "campaignLimits", LIMITS));
        fields.putAll(changes);
        List<Object> arguments = new ArrayList<>(List.of(1, 10, 1));
        fields.forEach((name, value) -> Collections.addAll(arguments, name, value));
        assertThat(REDIS.number("create", BucketKeys.of(sale, 0).all(), arguments.toArray()))
                .isOne();
        return sale;
    }

    private static String claim(SaleRef sale, String buyerId, int quantity) {
        return claim(sale, buyerId, OrderId.next(sale, Instant.now()).value(), quantity, "");
    }

    private static String claim(SaleRef sale, String buyerId, String orderId, int quantity, String scope) {
        long deadline = Instant.now().plus(Duration.ofHours(1)).toEpochMilli();
        return (String) REDIS.list(
                        "claim",
                        BucketKeys.of(sale, 0).all(),
                        sale.id(),
                        deadline,
                        1,
                        "CLAIM",
                        buyerId,
                        orderId,
                        quantity,
                        "",
                        "",
                        "",
                        scope,
                        "")
                .getFirst();
    }
}
