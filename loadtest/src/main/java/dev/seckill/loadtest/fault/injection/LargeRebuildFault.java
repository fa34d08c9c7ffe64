package dev.seckill.loadtest.fault.injection;

import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.store.OrderSeeder;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.loadtest.store.StoredSale;
import java.time.Duration;
import java.time.Instant;

/** Times the rebuild of a sale with 100,000 orders, beside the sale that is selling. */
public final class LargeRebuildFault {

    private static final int ORDERS = 100_000;
    private static final int UNITS_LEFT = 100;

    private LargeRebuildFault() {}

    public static InjectedFault inject(FaultContext context) {
        Operator operator = context.operator();
        StoredSale sale = context.databases()
                .sale(operator.open(NewSale.withStock(ORDERS + UNITS_LEFT).with("price", 0)));
        OrderSeeder.write(context.databases(), sale, ORDERS);
        FaultContext.require(
                context.databases().counters(sale).lastPosition() == ORDERS, "the earlier orders were not all written");
        try (RedisConnection redis = RedisConnection.of(context.stack())) {
            redis.commands()
                    .unlink(redis.keys("seckill:real:*:sale:" + sale.id() + ":*")
                            .toArray(String[]::new));
        }
        Instant lostAt = Instant.now();
        Buyer buyer = operator.client().buyer("later-buyer");
        // One claim shows only that one bucket is back. The audit below checks the others.
        FaultContext.waitUntil(
                "the large sale sold again",
                () -> buyer.fromNewAddress().claim(sale.id()).status() == 202);
        Duration rebuild = Duration.between(lostAt, Instant.now());

        AuditResult audit = context.audit(sale.id());
        if (!audit.passed()) {
            throw new LauncherException("The large sale %s is wrong after its rebuild. %s"
                    .formatted(sale.id(), audit.findings().getFirst()));
        }
        operator.end(sale.id()).expect(200);
        return InjectedFault.overAt(
                lostAt,
                "a sale with %,d orders lost its keys, and sold again %.1f s later",
                ORDERS,
                rebuild.toMillis() / 1000.0);
    }
}
