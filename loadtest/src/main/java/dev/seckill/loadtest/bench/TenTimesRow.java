package dev.seckill.loadtest.bench;

import static java.util.Objects.requireNonNull;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Jcmd;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.SellingRun;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.ClaimWorkload;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.TrafficMix;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Measures the CPU time of a refusal and an order, and again with ten times the units, sales, bans and addresses. */
record TenTimesRow(BenchContext context, Figures figures) implements Runnable {
    private static final int UNITS_PER_OPEN_SALE = 1_000;
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    @Override
    public void run() {
        SeckillSeller seckill = context.warmSeckill();
        BlacklistSeeder blacklist = new BlacklistSeeder(seckill);
        String soldOut = context.soldOutSale();
        int large = context.options.large;
        int small = large / 10;
        int openSales = 0;
        for (int size : List.of(small, large)) {
            context.say("ten-times: growing to %,d open sales".formatted(size / UNITS_PER_OPEN_SALE));
            seckill.openMany(size / UNITS_PER_OPEN_SALE - openSales, UNITS_PER_OPEN_SALE);
            openSales = size / UNITS_PER_OPEN_SALE;
            context.say("ten-times: growing to %,d bans".formatted(size));
            blacklist.growTo(size);
            measure(seckill, soldOut, size);
        }
        figures.expectAtMost(
                1.3,
                "CPU per refusal at ten times the size ÷ before",
                figures.ratio(Measure.CPU, refusing(large), refusing(small)));
        figures.expectAtMost(
                1.3,
                "CPU per order at ten times the size ÷ before",
                figures.ratio(Measure.CPU, selling(large), selling(small)));
        figures.expectAtMost(
                512,
                "Gateway's live heap in MiB at ten times the size",
                figures.max(refusing(large), Measure.GATEWAY_HEAP));
    }

    private void measure(SeckillSeller seckill, String soldOut, int size) {
        BuyerPool pool = new BuyerPool(context.buyers.signer(), new TrafficMix.InTurn(BenchContext.FLOOD_BUYERS, size));
        ClaimWorkload tooLate = new ClaimWorkload(seckill.endpoint(), Lane.REAL, soldOut, pool);
        context.say("ten-times: a claim from each of %,d addresses".formatted(size));
        context.buyers.flood(tooLate, size, TIMEOUT);
        context.buyers.flood(tooLate, Long.MAX_VALUE, context.options.warmUp().dividedBy(10));
        context.inRounds("ten-times-" + size, () -> {
            refuse(seckill, tooLate, refusing(size));
            sell(seckill, size);
        });
        long gateway = requireNonNull(seckill.processes().pids().get("gateway-1"));
        figures.add(refusing(size), Measure.GATEWAY_HEAP, Jcmd.liveHeapMib(gateway));
    }

    private void refuse(SeckillSeller seckill, ClaimWorkload tooLate, String subject) {
        ResourceMeter meter = new ResourceMeter(seckill.processes());
        Measurements measured = context.buyers.flood(tooLate, Long.MAX_VALUE, context.options.round());
        ResourceMeter.Usage usage = meter.read(measured.requests());
        usage.addInFull(figures, subject);
        figures.add(subject, Measure.REFUSALS, measured.perSecond("SOLD_OUT"));
        figures.add(subject, Measure.P99, measured.latency().p99());
        if (measured.count("SOLD_OUT") < measured.requests()) {
            figures.note("%s, in one round: %s.".formatted(subject, measured.counts()));
        }
    }

    private void sell(SeckillSeller seckill, int units) {
        BuyerPool pool =
                context.buyers.signIn(Math.min(LoadDriver.enoughFor(context.options.round()), units - units / 10));
        String saleId = seckill.open(units);
        SellingRun selling = SellingRun.measure(seckill, context.buyers, saleId, pool, context.options.round());
        selling.addExpectingNoRefusal(figures, selling(units));
        selling.usage().itemiseIn(figures, selling(units));
    }

    private static String refusing(int size) {
        return String.format(Locale.ROOT, "Refusing at %,d", size);
    }

    private static String selling(int size) {
        return String.format(Locale.ROOT, "Selling at %,d", size);
    }
}
