package dev.seckill.loadtest.chaos.fault;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.audit.Audit;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.Redis;
import dev.seckill.loadtest.audit.Sale;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.practice.EarlierOrders;
import java.time.Duration;
import java.time.Instant;

/** Times the rebuild of a sale with 100,000 orders, beside the sale that is selling. */
public final class LargeRebuild {

    private static final int ORDERS = 100_000;
    private static final int UNITS_LEFT = 100;

    private LargeRebuild() {}

    public static Strike strike(Scene scene) {
        Operator operator = scene.operator();
        Sale sale = scene.databases()
                .sale(operator.open(NewSale.withStock(ORDERS + UNITS_LEFT).with("price", 0)));
        EarlierOrders.write(scene.databases(), sale, ORDERS);
        Scene.require(
                scene.databases().counters(sale).lastPosition() == ORDERS, "the earlier orders were not all written");
        try (Redis redis = Redis.of(scene.stack())) {
            redis.commands()
                    .unlink(redis.keys("seckill:real:*:sale:" + sale.id() + ":*")
                            .toArray(String[]::new));
        }
        Instant lostAt = Instant.now();
        Buyer buyer = operator.client().buyer("later-buyer");
        // One claim shows one bucket. The audit below shows the rest.
        Scene.waitUntil(
                "the large sale sold again",
                () -> buyer.fromNewAddress().claim(sale.id()).status() == 202);
        Duration rebuild = Duration.between(lostAt, Instant.now());

        Audit audit = new Auditor(scene.stack(), Lane.REAL, Duration.ofSeconds(30)).audit(sale.id());
        if (!audit.passed()) {
            throw new LauncherException("The large sale %s is wrong after its rebuild. %s"
                    .formatted(sale.id(), audit.findings().getFirst()));
        }
        operator.end(sale.id()).expect(200);
        return Strike.overAt(
                lostAt,
                "a sale with %,d orders lost its keys, and sold again %.1f s later",
                ORDERS,
                rebuild.toMillis() / 1000.0);
    }
}
