package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.Finding;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Campaign;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.store.CampaignReader;
import dev.seckill.loadtest.store.RedisConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Destroys what Redis knows of a campaign while every buyer claims every size of every product, and cancels some orders. Each
 * buyer also has a unit from an earlier wave that has closed, which only the ledger remembers.
 */
public final class CampaignFaults {

    private static final int BUYERS = 24;
    private static final int PRODUCTS = 4;
    private static final int PER_BUYER = 3;
    private static final int THREADS = 8;
    private static final int CANCELS_ONE_IN = 3;

    private final FaultContext context;
    private final Campaign campaign;
    private final List<Buyer> buyers;
    private final List<String> saleIds = new ArrayList<>();
    private final LongAdder refusedAtLimit = new LongAdder();

    private CampaignFaults(FaultContext context) {
        this.context = context;
        this.campaign =
                Campaign.create(context.operator(), Map.of("maxUnitsPerBuyer", PER_BUYER, "maxUnitsPerProduct", 1));
        this.buyers = Stream.generate(() -> context.operator().client().buyer("collector-" + UUID.randomUUID()))
                .limit(BUYERS)
                .toList();
    }

    public static InjectedFault flush(FaultContext context) {
        return new CampaignFaults(context)
                .run("FLUSHALL", redis -> redis.commands().flushall());
    }

    /** The other sales keep their keys, and the instance that would have noticed first is killed too. */
    public static InjectedFault loseOrdersAndKill(FaultContext context) {
        var run = new CampaignFaults(context);
        return run.run("the loss of the campaign's sets of orders, and a kill of seckill-1", redis -> {
            List<String> sets = redis.keys("seckill:real:*:campaign:" + run.campaign.id() + ":*");
            FaultContext.require(!sets.isEmpty(), "the campaign had no keys");
            sets.forEach(key -> redis.commands().unlink(key));
            context.stack().kill("seckill-1");
            context.stack().start("seckill-1");
        });
    }

    private InjectedFault run(String fault, Consumer<RedisConnection> strike) {
        openSales();
        long seed = context.random().nextLong();
        Parallel.forEach(
                List.<Runnable>of(() -> claimEverything(seed), () -> {
                    FaultContext.waitUntil("buyers had reached a limit", () -> refusedAtLimit.sum() >= BUYERS);
                    try (RedisConnection redis = RedisConnection.of(context.stack())) {
                        strike.accept(redis);
                    }
                }),
                Runnable::run);
        Instant overAt = Instant.now();
        FaultContext.waitUntil("every buyer had all that the limits allow", () -> {
            Parallel.map(
                    THREADS,
                    buyers,
                    buyer ->
                            saleIds.stream().map(saleId -> claim(buyer, saleId)).toList());
            return new CampaignReader(context.stack(), Lane.REAL)
                            .read(campaign.id())
                            .orders()
                            .size()
                    >= BUYERS * PER_BUYER;
        });
        List<Finding> findings =
                new Auditor(context.stack(), Lane.REAL, Duration.ofSeconds(30)).auditCampaignAndSales(campaign.id());
        if (!findings.isEmpty()) {
            throw new LauncherException("Campaign %s is wrong. %s".formatted(campaign.id(), findings.getFirst()));
        }
        campaign.change("end").expect(200);
        return InjectedFault.overAt(
                overAt,
                "after %s, each of %d buyers had exactly %d units, one of them from a closed wave; %,d claims were past a limit",
                fault,
                BUYERS,
                PER_BUYER,
                refusedAtLimit.sum());
    }

    private void openSales() {
        NewSale sale = NewSale.withStock(BUYERS);
        String earlier = campaign.open(sale.startsAt(Instant.now().minus(Duration.ofHours(1))), "product-0", "S");
        for (int product = 0; product < PRODUCTS; product++) {
            for (String size : List.of("S", "L")) {
                saleIds.add(campaign.open(sale, "product-" + product, size));
            }
        }
        buyers.forEach(buyer -> FaultContext.waitUntil(
                "a buyer had bought in the earlier wave",
                () -> !claim(buyer, earlier).orderId().isEmpty()));
        context.operator().end(earlier).expect(200);
        FaultContext.waitUntil(
                "the earlier wave had closed",
                () -> context.databases().sale(earlier).closed());
    }

    private void claimEverything(long seed) {
        Parallel.map(THREADS, buyers, buyer -> {
            var random = new Random(seed + buyers.indexOf(buyer));
            List<String> wanted = new ArrayList<>(saleIds);
            Collections.shuffle(wanted, random);
            for (String saleId : wanted) {
                Reply reply = claim(buyer, saleId);
                if (reply.status() == 202 && random.nextInt(CANCELS_ONE_IN) == 0) {
                    // This fails if the fault has destroyed the claim, which leaves the same nothing behind.
                    Await.until(
                            Duration.ofSeconds(2),
                            () -> buyer.cancel(reply.orderId()).status() == 200);
                }
            }
            return buyer;
        });
    }

    private Reply claim(Buyer buyer, String saleId) {
        Reply reply = Await.value(
                        Duration.ofSeconds(60),
                        () -> Optional.of(buyer.fromNewAddress().claim(saleId))
                                .filter(answer -> answer.status() != 503))
                .orElseThrow(() -> new LauncherException("Sale %s did not sell again.".formatted(saleId)));
        if (reply.code().equals("LIMIT_REACHED")) {
            refusedAtLimit.increment();
        }
        return reply;
    }
}
