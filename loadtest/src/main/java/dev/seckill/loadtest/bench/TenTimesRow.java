package dev.seckill.loadtest.bench;

import static java.util.Objects.requireNonNull;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.figures.Target;
import dev.seckill.loadtest.bench.probe.Jcmd;
import dev.seckill.loadtest.bench.probe.Meter;
import dev.seckill.loadtest.bench.seller.Buyers;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Selling;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.load.generator.Claims;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Mix;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The CPU that a refusal and an order cost at one size, and at ten times the units, sales, bans and addresses. */
record TenTimesRow(Rig rig, Figures figures) implements Runnable {
    private static final int UNITS_PER_OPEN_SALE = 1_000;
    private static final int OPENING_THREADS = 4;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @Override
    public void run() {
        SeckillSeller seckill = rig.warmSeckill();
        Blacklist blacklist = new Blacklist(seckill);
        String soldOut = rig.soldOutSale();
        int large = rig.sizes.large;
        int small = large / 10;
        int openSales = 0;
        for (int size : List.of(small, large)) {
            rig.say("ten-times: growing to %,d open sales".formatted(size / UNITS_PER_OPEN_SALE));
            openSales(seckill, size / UNITS_PER_OPEN_SALE - openSales);
            openSales = size / UNITS_PER_OPEN_SALE;
            rig.say("ten-times: growing to %,d bans".formatted(size));
            blacklist.growTo(size);
            measure(seckill, soldOut, size);
        }
        figures.judge(Target.atMost(
                1.3,
                "CPU per refusal at ten times the size ÷ before",
                figures.ratio(Measure.CPU, refusing(large), refusing(small))));
        figures.judge(Target.atMost(
                1.3,
                "CPU per order at ten times the size ÷ before",
                figures.ratio(Measure.CPU, selling(large), selling(small))));
        figures.judge(Target.atMost(
                512,
                "Gateway's live heap in MiB at ten times the size",
                figures.of(refusing(large), Measure.GATEWAY_HEAP).max()));
    }

    private void measure(SeckillSeller seckill, String soldOut, int size) {
        Crowd crowd = new Crowd(rig.buyers.signer(), new Mix.InTurn(Rig.FLOOD_BUYERS, size));
        Claims tooLate = new Claims(seckill.endpoint(), Lane.REAL, soldOut, crowd);
        rig.say("ten-times: a claim from each of %,d addresses".formatted(size));
        rig.buyers.flood(tooLate, size, PATIENCE);
        rig.buyers.flood(tooLate, Long.MAX_VALUE, rig.sizes.warmUp().dividedBy(10));
        rig.inRounds("ten-times-" + size, () -> {
            refuse(seckill, tooLate, refusing(size));
            sell(seckill, size);
        });
        long gateway = requireNonNull(seckill.processes().pids().get("gateway-1"));
        figures.add(refusing(size), Measure.GATEWAY_HEAP, Jcmd.liveHeapMib(gateway));
    }

    private void refuse(SeckillSeller seckill, Claims tooLate, String subject) {
        Meter meter = new Meter(seckill.processes());
        Measurements measured = rig.buyers.flood(tooLate, Long.MAX_VALUE, rig.sizes.round());
        Meter.Bill bill = meter.read(measured.requests());
        bill.addTo(figures, subject);
        bill.itemiseIn(figures, subject);
        figures.add(subject, Measure.REFUSALS, measured.perSecond(measured.count("SOLD_OUT")));
        figures.add(subject, Measure.P99, measured.latency().p99());
        if (measured.count("SOLD_OUT") < measured.requests()) {
            figures.note("%s, in one round: %s.".formatted(subject, measured.counts()));
        }
    }

    private void sell(SeckillSeller seckill, int units) {
        Crowd crowd = rig.buyers.signIn(Math.min(Buyers.enoughFor(rig.sizes.round()), units - units / 10));
        String saleId = seckill.open(units);
        Selling selling = Selling.measure(
                seckill, saleId, () -> rig.buyers.rush(seckill.endpoint(), saleId, crowd, rig.sizes.round()));
        selling.addTo(figures, selling(units));
        selling.bill().itemiseIn(figures, selling(units));
        selling.noteRefusals(figures, selling(units));
    }

    private static void openSales(SeckillSeller seckill, int count) {
        Operator operator = seckill.client().operator();
        try (ExecutorService threads = Executors.newFixedThreadPool(OPENING_THREADS)) {
            Stream.generate(() -> CompletableFuture.runAsync(
                            () -> operator.create(SeckillSeller.sale(UNITS_PER_OPEN_SALE))
                                    .expect(201),
                            threads))
                    .limit(count)
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    private static String refusing(int size) {
        return String.format(Locale.ROOT, "Refusing at %,d", size);
    }

    private static String selling(int size) {
        return String.format(Locale.ROOT, "Selling at %,d", size);
    }
}
