package dev.seckill.loadtest.bench;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.probe.Mysql;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.seller.BaselineSeller;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellOut;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The stack under measurement, and what the rows share. */
final class Rig implements AutoCloseable {
    /** The distinct tokens and addresses of a flood of refusals. */
    static final int FLOOD_BUYERS = 23_000;

    private static final Duration WARM_UP_SPELL = Duration.ofSeconds(10);
    private static final int SOLD_OUT_STOCK = 1_000;
    private static final Duration ANNOUNCED_WITHIN = Duration.ofSeconds(10);

    final LocalStack stack;
    final Sizes sizes;
    final Buyers buyers;
    /** For the baselines' files. */
    final Path scratch;

    private final Recordings recordings;
    private final PrintWriter out;
    private final long startNanos = System.nanoTime();
    private @Nullable SeckillSeller seckill;
    private @Nullable BaselineServer shop;
    private Duration upTook = Duration.ZERO;
    private boolean isWarm;

    Rig(LocalStack stack, Sizes sizes, Path scratch, Recordings recordings, PrintWriter out) {
        this.stack = stack;
        this.sizes = sizes;
        this.buyers = Buyers.of(stack, sizes.connections);
        this.scratch = scratch;
        this.recordings = recordings;
        this.out = out;
    }

    /** Starts the stack if need be. */
    SeckillSeller seckill() {
        if (seckill == null) {
            say("starting the stack");
            long start = System.nanoTime();
            stack.up();
            upTook = Duration.ofNanos(System.nanoTime() - start);
            seckill = new SeckillSeller(stack, SeckillClient.of(stack), new Mysql(stack.catalogueServer()));
        }
        return seckill;
    }

    Duration upTook() {
        return upTook;
    }

    SeckillSeller restarted() {
        close();
        stack.down();
        return seckill();
    }

    SeckillSeller warmSeckill() {
        SeckillSeller seller = seckill();
        if (!isWarm) {
            warm(seller, sizes.warmUp());
            isWarm = true;
        }
        return seller;
    }

    /** All techniques are in one server, which is kept from row to row so that it stays warm. */
    Seller baseline(Technique technique) {
        Mysql mysql = seckill().mysql();
        if (shop == null) {
            shop = BaselineServer.shop(stack, scratch);
        }
        return new BaselineSeller(technique, shop, stack, mysql);
    }

    /** In several sales, because the first opening and closing of one undoes some of the compiler's work. */
    void warm(Seller seller, Duration time) {
        long spells = Math.ceilDiv(time.toMillis(), WARM_UP_SPELL.toMillis());
        for (int spell = 0; spell < spells; spell++) {
            double rate =
                    Selling.flatOut(seller, buyers, time.dividedBy(spells)).storedPerSecond();
            say("warming %s: %,.0f orders/s".formatted(seller.name(), rate));
        }
    }

    /** Returns the id of a new sale, once the gateway knows that it has sold out. */
    String soldOutSale() {
        SeckillSeller seller = seckill();
        SellOut sellOut = SellOut.run(seller, buyers, SOLD_OUT_STOCK);
        Await.require(
                ANNOUNCED_WITHIN,
                "the sale had sold out: " + sellOut,
                () -> seller.client().sale(sellOut.saleId()).text("state").equals("SOLD_OUT"));
        return sellOut.saleId();
    }

    void inRounds(String name, Runnable round) {
        recorded(name, () -> {
            for (int number = 1; number <= sizes.rounds; number++) {
                say("%s: round %d of %d".formatted(name, number, sizes.rounds));
                round.run();
            }
        });
    }

    void recorded(String name, Runnable work) {
        recordings.during(name, Processes.of(stack, "gateway", "seckill", "order"), work);
    }

    void say(String progress) {
        out.printf("%4.0f s  %s%n", (System.nanoTime() - startNanos) / 1e9, progress);
    }

    @Override
    public void close() {
        if (seckill != null) {
            seckill.client().close();
            seckill.mysql().close();
        }
        if (shop != null) {
            shop.close();
        }
        seckill = null;
        shop = null;
        isWarm = false;
    }
}
