package dev.seckill.loadtest.bench;

import static java.util.Objects.requireNonNull;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Poll;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.baseline.BaselineServer;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.probe.Processes;
import dev.seckill.loadtest.bench.probe.Wrk;
import dev.seckill.loadtest.bench.seller.BaselineSeller;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellOut;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Endpoint;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.receiver.EventReceiver;
import dev.seckill.loadtest.store.MysqlConnection;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The stack under measurement, with the servers and steps that the benchmark's rows share. */
final class BenchContext implements AutoCloseable {
    /** The number of distinct tokens and addresses in a flood of requests that are refused. */
    static final int FLOOD_BUYERS = 23_000;

    private static final Duration WARM_UP_PERIOD = Duration.ofSeconds(10);
    private static final Duration SETTLED_WITHIN = Duration.ofMinutes(2);
    private static final int SOLD_OUT_STOCK = 1_000;
    private static final Duration ANNOUNCED_WITHIN = Duration.ofSeconds(10);

    final LocalStack stack;
    final BenchOptions options;
    final LoadDriver buyers;
    /** Holds the files of the baselines and of wrk. */
    final Path workFolder;

    private final FlightRecordings recordings;
    private final PrintWriter out;
    private final long startNanos = System.nanoTime();
    private @Nullable SeckillSeller seckill;
    private @Nullable BaselineServer shop;
    private @Nullable EventReceiver receiver;
    private Duration upTook = Duration.ZERO;
    private boolean isWarm;

    BenchContext(
            LocalStack stack, BenchOptions options, Path workFolder, FlightRecordings recordings, PrintWriter out) {
        this.stack = stack;
        this.options = options;
        this.buyers = LoadDriver.of(stack, options.connections);
        this.workFolder = workFolder;
        this.recordings = recordings;
        this.out = out;
    }

    /** Returns Seckill as a seller, and starts the stack on the first call. */
    SeckillSeller seckill() {
        if (seckill == null) {
            if (EventReceiver.isNamedIn(stack.options())) {
                receiver = new EventReceiver(EventReceiver.portFor(stack.options()));
            }
            say("starting the stack");
            long start = System.nanoTime();
            stack.up();
            upTook = Duration.ofNanos(System.nanoTime() - start);
            seckill = new SeckillSeller(stack, SeckillClient.of(stack), new MysqlConnection(stack.catalogueServer()));
        }
        return seckill;
    }

    Duration upTook() {
        return upTook;
    }

    /** Returns a context with the same options on another stack. */
    BenchContext on(LocalStack other) {
        return new BenchContext(other, options, workFolder, recordings, out);
    }

    /** The next call of {@link #seckill} starts it again. */
    void stopStack() {
        close();
        stack.down();
    }

    SeckillSeller restarted() {
        stopStack();
        return seckill();
    }

    SeckillSeller warmSeckill() {
        SeckillSeller seller = seckill();
        if (!isWarm) {
            warm(seller, options.warmUp());
            isWarm = true;
        }
        return seller;
    }

    /** All techniques are in one server, which is kept from row to row so that it stays warm. */
    Seller baseline(Technique technique) {
        MysqlConnection mysql = seckill().mysql();
        if (shop == null) {
            shop = BaselineServer.shop(stack, workFolder);
        }
        return new BaselineSeller(technique, shop, stack, mysql);
    }

    void warm(Seller seller, Duration time) {
        inPeriods(
                time,
                period -> say("warming %s: %,.0f orders/s"
                        .formatted(
                                seller.name(),
                                SellingRun.atFullSpeed(seller, buyers, period).storedPerSecond())));
    }

    /**
     * Splits a warm-up into several sales, because the JVM discards some compiled code the first time that a sale opens
     * or closes.
     */
    void inPeriods(Duration time, Consumer<Duration> period) {
        long periods = Math.ceilDiv(time.toMillis(), WARM_UP_PERIOD.toMillis());
        for (int done = 0; done < periods; done++) {
            period.accept(time.dividedBy(periods));
        }
    }

    /** Returns the event receiver once all earlier events have been delivered. */
    EventReceiver idleReceiver() {
        awaitEventsDelivered();
        return requireNonNull(receiver, "The stack sends its events elsewhere");
    }

    /**
     * Waits for pending events, so that they do not slow the next measurement. It does nothing if they go elsewhere.
     */
    void awaitEventsDelivered() {
        SeckillSeller seller = seckill();
        if (receiver != null) {
            Await.require(
                    SETTLED_WITHIN,
                    "the events were delivered",
                    () -> seller.client().operator().hasNoBacklogIn("webhooks"));
        }
    }

    /** Has each buyer claim once within the time. Returns how many were accepted, once their orders are stored. */
    long sell(Seller seller, String saleId, BuyerPool pool, Duration timeMax) {
        Measurements claims = buyers.claimOnceEach(seller.endpoint(), saleId, pool, timeMax);
        long accepted = claims.count(Outcomes.ACCEPTED);
        if (accepted == 0) {
            throw new LauncherException("%s accepted no claim: %s.".formatted(seller.name(), claims.counts()));
        }
        Await.require(
                SETTLED_WITHIN,
                "the orders of sale " + saleId + " were stored",
                () -> seller.unitsStored(saleId) >= accepted);
        return accepted;
    }

    /** Waits until a count of stored orders reaches the wanted number, and polls often enough to time that moment. */
    static long awaitOrders(long wanted, LongSupplier stored) {
        return Poll.forValue(
                        Duration.ofMinutes(4),
                        Duration.ofMillis(20),
                        () -> Optional.of(stored.getAsLong()).filter(count -> count >= wanted))
                .orElseThrow(() -> new LauncherException(
                        "The backlog did not drain: %,d orders were written.".formatted(stored.getAsLong())));
    }

    Wrk floodOfClaims(Endpoint endpoint, String saleId) {
        return Wrk.prepare(
                new ClaimWorkload(endpoint, Lane.REAL, saleId, buyers.signIn(FLOOD_BUYERS)), FLOOD_BUYERS, workFolder);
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
            for (int number = 1; number <= options.rounds; number++) {
                say("%s: round %d of %d".formatted(name, number, options.rounds));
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
        if (receiver != null) {
            receiver.close();
        }
        receiver = null;
        seckill = null;
        shop = null;
        isWarm = false;
    }
}
