package dev.seckill.gateway.filter;

import static dev.seckill.gateway.support.Fixtures.SALE_ID;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.common.base.Ticker;
import com.google.common.net.InetAddresses;
import dev.seckill.common.campaign.CampaignLimits;
import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.campaign.LimitRefusal;
import dev.seckill.common.feed.AllowanceMark;
import dev.seckill.common.feed.FeedEntry;
import dev.seckill.common.feed.HolderFilter;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.feed.SaleSnapshot.OperatorState;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.json.Json;
import dev.seckill.common.redis.Ban;
import dev.seckill.common.scheduling.BackgroundWorkers;
import dev.seckill.gateway.address.ClientAddressResolver;
import dev.seckill.gateway.auth.LoginProperties;
import dev.seckill.gateway.auth.ShadowProperties;
import dev.seckill.gateway.auth.TokenVerifiers;
import dev.seckill.gateway.challenge.PassCodec;
import dev.seckill.gateway.config.GatewayProperties;
import dev.seckill.gateway.http.ClientRequest;
import dev.seckill.gateway.limit.AddressLimitProperties;
import dev.seckill.gateway.limit.AddressRateLimiter;
import dev.seckill.gateway.limit.ClaimCircuitBreaker;
import dev.seckill.gateway.metrics.ClaimFunnel;
import dev.seckill.gateway.redis.GatewayRegistry;
import dev.seckill.gateway.redis.RedisExecutor;
import dev.seckill.gateway.redis.ScriptedRedis;
import dev.seckill.gateway.snapshot.SaleCache;
import dev.seckill.gateway.snapshot.SnapshotCache;
import dev.seckill.gateway.support.ControlledClock;
import dev.seckill.gateway.support.FirstFeedRead;
import dev.seckill.gateway.support.Fixtures;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import tools.jackson.databind.JsonNode;

/** The filters as Spring orders them, on a controlled clock and with no stack. */
class ClaimFiltersTest {
    private static final String PASSED = "passed";

    private final ControlledClock clock = new ControlledClock();
    private final ScriptedRedis redis = new ScriptedRedis();

    @AutoClose
    private final AnnotationConfigApplicationContext beans = new AnnotationConfigApplicationContext();

    private long version;
    private int addresses;

    @EnableConfigurationProperties({
        GatewayProperties.class,
        AddressLimitProperties.class,
        LoginProperties.class,
        ShadowProperties.class
    })
    static class Settings {}

    @BeforeEach
    void openASale() {
        beans.getEnvironment().getPropertySources().addFirst(new MapPropertySource("secrets", Fixtures.SECRETS));
        beans.registerBean(Clock.class, () -> clock);
        beans.registerBean(Ticker.class, clock::ticker);
        beans.registerBean(RedisExecutor.class, () -> redis);
        beans.register(
                Settings.class,
                SimpleMeterRegistry.class,
                BackgroundWorkers.class,
                ClaimFunnel.class,
                SnapshotCache.class,
                TokenVerifiers.class,
                PassCodec.class,
                GatewayRegistry.class,
                AddressRateLimiter.class,
                ClaimCircuitBreaker.class,
                ClientAddressResolver.class);
        beans.scan("dev.seckill.gateway.filter");
        beans.refresh();
        beans.getBean(BackgroundWorkers.class).stop();
        publish(Fixtures.blacklist(1, Map.of()));
        editSale(Map.of());
    }

    @Test
    void theCheapestChecksComeFirst() {
        assertThat(filters())
                .extracting(filter -> filter.getClass().getSimpleName())
                .containsExactly(
                        "ActivityFilter",
                        "AddressLimitFilter",
                        "BuyerFilter",
                        "ChallengeFilter",
                        "BlacklistFilter",
                        "RateLimitFilter");
    }

    @Test
    void aSaleTakesClaimsFromItsFirstMillisecondToItsLast() {
        editSale(Map.of("startsAt", "2030-06-18T12:00:01Z", "endsAt", "2030-06-18T12:00:02Z"));
        List<String> answers = new ArrayList<>();
        for (int millis : List.of(999, 1, 999, 1)) {
            clock.advance(Duration.ofMillis(millis));
            answers.add(answerTo(claimBy("ann")));
        }

        assertThat(answers).containsExactly("NOT_STARTED", PASSED, PASSED, "ENDED");
    }

    @ParameterizedTest
    @CsvSource({"PAUSED, PAUSED", "ENDED, ENDED", "ON, passed"})
    void theOperatorsSwitchOverridesTheClock(OperatorState state, String answer) {
        publish(Fixtures.sale(Lane.REAL, ++version, state, Map.of()));

        assertThat(answerTo(claimBy("ann"))).isEqualTo(answer);
    }

    @Test
    void aDraftIsUnknownButOnlyOnceTheFeedIsComplete() {
        editSale(Map.of("draft", true));
        assertThat(answerTo(claimBy("ann"))).isEqualTo("UNAVAILABLE");

        beans.getBean(SnapshotCache.class).sales(Lane.REAL).caughtUp(true);
        assertThat(answerTo(claimBy("ann"))).isEqualTo("SALE_NOT_FOUND");
    }

    @Test
    void aSaleThatIsLoadedDuringAClaimIsNotCalledUnknown() {
        SaleCache sales = FirstFeedRead.endingJustAfterALookup();
        SnapshotCache snapshots = mock(SnapshotCache.class);
        when(snapshots.sales(Lane.REAL)).thenReturn(sales);
        var filter = new ActivityFilter(snapshots, clock);
        ClaimContext claim = beans.getBean(ClaimContextFactory.class).create(claimBy("ann"));

        assertThat(filter.check(claim))
                .isInstanceOfSatisfying(
                        Verdict.Refusal.class,
                        refusal -> assertThat(refusal.reply().status()).isEqualTo(503));
        assertThat(filter.check(claim)).isEqualTo(Verdict.PASS);
    }

    @Test
    void aDrawTakesEntriesBeforeItStartsAndASaleWithNoLineTakesNone() {
        assertThat(answerTo(request("entry", "ann", newAddress()))).isEqualTo("WRONG_STATE");

        editSale(Map.of(
                "mode",
                "DRAW",
                "waitlist",
                true,
                "entriesOpenAt",
                "2030-06-18T12:00:01Z",
                "startsAt",
                "2030-06-18T12:30:00Z"));
        assertThat(answerTo(request("entry", "ann", newAddress()))).isEqualTo("NOT_STARTED");
        clock.advance(Duration.ofSeconds(1));
        assertThat(answerTo(request("entry", "ann", newAddress()))).isEqualTo(PASSED);
        assertThat(answerTo(claimBy("ann"))).isEqualTo("NOT_STARTED");
    }

    @Test
    void anAddressGetsFiveClaimsAndThenOneEveryFifthOfASecond() {
        Supplier<String> claim = () -> answerTo(request("claims", "ann", "198.51.100.7"));

        assertThat(Stream.generate(claim).limit(6))
                .containsExactly(PASSED, PASSED, PASSED, PASSED, PASSED, "IP_LIMITED");
        assertThat(answerTo(claimBy("bob"))).isEqualTo(PASSED);
        clock.advance(Duration.ofMillis(200));
        assertThat(Stream.generate(claim).limit(2)).containsExactly(PASSED, "IP_LIMITED");
    }

    @Test
    void theAddressesOfOneIpv6SubscriberShareALimit() {
        assertThat(IntStream.rangeClosed(1, 6)
                        .mapToObj(host -> answerTo(request("claims", "ann", "2001:db8:0:1::" + host))))
                .endsWith(PASSED, "IP_LIMITED");
        assertThat(answerTo(request("claims", "ann", "2001:db8:0:2::1"))).isEqualTo(PASSED);
    }

    @Test
    void aPressureTestsTokenBuysNothingReal() {
        ClientRequest claim = claimBy("ann");
        claim.headers().set("Authorization", Fixtures.bearer("ann", "", Fixtures.PRESSURE_TEST_KEY));

        assertThat(answerTo(claim)).isEqualTo("UNAUTHENTICATED");
    }

    @Test
    void aSaleWithARequiredScopeIsOnlyForTokensThatHoldIt() {
        editSale(Map.of("requiredScope", "member"));
        ClientRequest byAMember = claimBy("ann");
        byAMember.headers().set("Authorization", Fixtures.bearer("ann", "profile member", Fixtures.BUYER_KEY));

        assertThat(answerTo(claimBy("bob"))).isEqualTo("FORBIDDEN");
        assertThat(answerTo(byAMember)).isEqualTo(PASSED);
    }

    @Test
    void aSaleOfSeveralOrdersForEachBuyerNeedsAnIdempotencyKey() {
        editSale(Map.of("onePerBuyer", false));
        ClientRequest withAKey = claimBy("ann");
        withAKey.headers().set("Idempotency-Key", "first");

        assertThat(answerTo(claimBy("ann"))).isEqualTo("INVALID_REQUEST");
        assertThat(answerTo(withAKey)).isEqualTo(PASSED);
    }

    @Test
    void soldOutIsSaidOnlyToThoseWhomACurrentFilterShowsNotToBeHolders() {
        publish(new StockLevel(SALE_ID, 0, "1:100", false, 100L));
        assertThat(answerTo(claimBy("loser"))).as("with no filter").isEqualTo(PASSED);

        publish(new HolderFilter(SALE_ID, "1:100", Fixtures.bloomFilterOf("winner")));
        assertThat(answerTo(claimBy("loser"))).isEqualTo("SOLD_OUT");
        assertThat(answerTo(claimBy("winner")))
                .as("a holder must get the order's id back")
                .isEqualTo(PASSED);

        publish(new StockLevel(SALE_ID, 0, "1:101", false, 100L));
        assertThat(answerTo(claimBy("loser")))
                .as("with a filter that misses the newest holder")
                .isEqualTo(PASSED);
    }

    @Test
    void aHolderIsRefusedFromMemoryUntilTheStockLevelChanges() {
        publish(new StockLevel(SALE_ID, 99, "1:1", false, 1L));
        ClaimContext first = beans.getBean(ClaimContextFactory.class).create(claimBy("ann"));
        filters().forEach(filter -> filter.check(first));
        beans.getBean(ClaimOutcomeCache.class).rememberHolder(first, "an-order");

        assertThat(answerTo(claimBy("ann"))).isEqualTo("ALREADY_PURCHASED");
        publish(new StockLevel(SALE_ID, 100, "1:1", false, 0L));
        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @Test
    void aBannedRangeIsRefusedUntilItsBanLapses() {
        publish(Fixtures.blacklist(2, Map.of("203.0.113.0/24", clock.millis() + 1000)));

        assertThat(answerTo(request("claims", "ann", "203.0.113.9"))).isEqualTo("BLACKLISTED");
        clock.advance(Duration.ofSeconds(1));
        assertThat(answerTo(request("claims", "ann", "203.0.113.9"))).isEqualTo(PASSED);
    }

    @Test
    void onlyASuspectCostsAReadOfRedisAndOnlyOnce() {
        publish(Fixtures.blacklist(2, Map.of(), "BUYER:scalper"));
        redis.answerWith(completedFuture(Ban.FOR_EVER));

        assertThat(Stream.of("ann", "scalper", "scalper").map(buyer -> answerTo(claimBy(buyer))))
                .containsExactly(PASSED, "BLACKLISTED", "BLACKLISTED");
        assertThat(redis.calls()).isOne();
    }

    @Test
    void whileRedisIsDownASuspectIsRefusedAndOthersAreNot() {
        publish(Fixtures.blacklist(2, Map.of(), "BUYER:scalper"));

        assertThat(answerTo(claimBy("scalper"))).isEqualTo("UNAVAILABLE");
        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @Test
    void aSaleTakesItsBurstAndThenItsRate() {
        editSale(Map.of("maxClaimsPerSecond", 10, "burst", 3));

        assertThat(claimsThatPass()).isEqualTo(3);
        clock.advance(Duration.ofMillis(200));
        assertThat(claimsThatPass()).isEqualTo(2);
        assertThat(answerTo(claimBy("ann"))).isEqualTo("RATE_LIMITED");
    }

    @Test
    void aRememberedRefusalEndsWhenAUnitIsFreedThoughAnAdjustmentTakesItAway() {
        publish(new StockLevel(SALE_ID, 99, "1:1", false, 1L));
        beans.getBean(ClaimOutcomeCache.class).rememberHolder(passedClaimBy("ann"), "an-order");
        assertThat(answerTo(claimBy("ann"))).isEqualTo("ALREADY_PURCHASED");

        publish(new StockLevel(SALE_ID, 99, "1:1", false, 0L));

        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @Test
    void aRememberedRefusalEndsWhenTheTermsChange() {
        editSale(Map.of("allowRebuy", false));
        publish(new StockLevel(SALE_ID, 100, "1:1", false, 0L));
        beans.getBean(ClaimOutcomeCache.class).rememberHolder(passedClaimBy("ann"), "a-cancelled-order");
        assertThat(answerTo(claimBy("ann"))).isEqualTo("ALREADY_PURCHASED");

        editSale(Map.of("allowRebuy", true));

        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @Test
    void aBuyerWhoSentAnInvalidClaimLeavesTheSalesRateToOthersForAMinute() {
        editSale(Map.of("maxClaimsPerSecond", 10, "burst", 10));
        beans.getBean(ClaimOutcomeCache.class).rememberMistake(passedClaimBy("ann"));

        assertThat(Stream.generate(() -> answerTo(claimBy("ann"))).limit(20)).containsOnlyOnce(PASSED);
        assertThat(claimsThatPass()).isEqualTo(9);

        clock.advance(Duration.ofSeconds(61));
        assertThat(Stream.generate(() -> answerTo(claimBy("ann"))).limit(10)).containsOnly(PASSED);
    }

    @Test
    void aBuyerAtACampaignsLimitIsRefusedUntilAnOrderIsFreedOrTheLimitChanges() {
        Runnable reachTheLimit = () -> beans.getBean(CampaignLimitCache.class)
                .remember(
                        passedClaimBy("ann"), new LimitRefusal("maxUnitsPerBuyer", 0, List.of("s0000002")).toProblem());
        limitTheCampaignTo(1);

        reachTheLimit.run();
        assertThat(List.of(answerTo(claimBy("ann")), answerTo(claimBy("bob"))))
                .containsExactly("LIMIT_REACHED", PASSED);
        publish(new AllowanceMark("c0000001", 1));
        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);

        reachTheLimit.run();
        limitTheCampaignTo(2);
        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @ParameterizedTest
    @CsvSource({"1, s0000002", "0, " + SALE_ID})
    void aBuyerWhoHasAllowanceLeftOrAnOrderInTheSaleIsNotRefusedFromMemory(int unitsAllowed, String saleOfTheirOrder) {
        limitTheCampaignTo(2);

        beans.getBean(CampaignLimitCache.class)
                .remember(
                        passedClaimBy("ann"),
                        new LimitRefusal("maxUnitsPerBuyer", unitsAllowed, List.of(saleOfTheirOrder)).toProblem());

        assertThat(answerTo(claimBy("ann"))).isEqualTo(PASSED);
    }

    @Test
    void twoGatewaysEachTakeHalfOfTheRateAndCountAddressesTogether() {
        editSale(Map.of("maxClaimsPerSecond", 8, "burst", 8));
        redis.reportGateways(2, beans.getBean(GatewayRegistry.class));
        assertThat(answerTo(claimBy("ann"))).as("while Redis is down").isEqualTo("UNAVAILABLE");
        redis.answerWith(completedFuture(false));
        assertThat(answerTo(claimBy("ann"))).isEqualTo("IP_LIMITED");

        redis.answerWith(completedFuture(true));
        clock.advance(Duration.ofSeconds(1));
        assertThat(claimsThatPass()).isEqualTo(4);
    }

    private ClaimContext passedClaimBy(String buyerId) {
        ClaimContext claim = beans.getBean(ClaimContextFactory.class).create(claimBy(buyerId));
        filters().forEach(filter -> filter.check(claim));
        return claim;
    }

    private long claimsThatPass() {
        return IntStream.range(0, 20)
                .filter(buyer -> answerTo(claimBy("buyer-" + buyer)).equals(PASSED))
                .count();
    }

    /** Returns the code of the first refusal. */
    private String answerTo(ClientRequest request) {
        ClaimContext claim = beans.getBean(ClaimContextFactory.class).create(request);
        for (ClaimFilter filter : filters()) {
            Verdict verdict = filter.check(claim);
            if ((verdict instanceof Verdict.Pending pending ? pending.later().join() : verdict)
                    instanceof Verdict.Refusal refusal) {
                return Json.read(refusal.reply().message().content().toString(UTF_8), JsonNode.class)
                        .path("code")
                        .asString();
            }
        }
        return PASSED;
    }

    private List<ClaimFilter> filters() {
        return beans.getBeanProvider(ClaimFilter.class).orderedStream().toList();
    }

    private ClientRequest claimBy(String buyerId) {
        return request("claims", buyerId, newAddress());
    }

    private String newAddress() {
        return "198.18.0." + ++addresses;
    }

    private static ClientRequest request(String route, String buyerId, String address) {
        HttpHeaders headers =
                new DefaultHttpHeaders().set("Authorization", Fixtures.bearer(buyerId, "", Fixtures.BUYER_KEY));
        return new ClientRequest(
                HttpMethod.POST,
                "/api/v1/sales/" + SALE_ID + "/" + route,
                headers,
                new InetSocketAddress(InetAddresses.forString(address), 1),
                CompletableFuture::new);
    }

    private void editSale(Map<String, ?> changes) {
        publish(Fixtures.sale(Lane.REAL, ++version, OperatorState.ON, changes));
    }

    private void limitTheCampaignTo(int units) {
        SaleSnapshot plain = Fixtures.sale(Lane.REAL, ++version, OperatorState.ON, Map.of());
        var terms = new CampaignTerms(version, "618", ZoneOffset.UTC, new CampaignLimits(units, null));
        publish(new SaleSnapshot(
                new CampaignRef(Lane.REAL, "c0000001", 0, 8).place(SALE_ID, "p-1"),
                version,
                OperatorState.ON,
                plain.stock(),
                plain.terms(),
                null,
                new SaleSnapshot.InCampaign(terms, 1)));
    }

    private void publish(FeedEntry entry) {
        beans.getBean(SnapshotCache.class).apply(Lane.REAL, entry);
    }
}
