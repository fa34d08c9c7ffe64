package dev.seckill.loadtest.bench;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures how long the same number of claims takes to become orders in one sale, and spread over many sales. */
record ManySalesRow(BenchContext context, Figures figures) implements Runnable {
    private static final int SALES = 200;
    private static final String ONE = "4,000 claims in one sale";
    private static final String MANY = "4,000 claims over 200 sales";

    /** The stock is larger than all the rounds and the longest warm-up can buy. */
    private static final int STOCK = 10_000_000;

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        context.say("many-sales: opening %d sales".formatted(SALES));
        List<String> one = List.of(seckill.open(STOCK));
        List<String> many = seckill.openMany(SALES, STOCK);
        new OrderRounds(context, figures).run("many-sales", Map.of(ONE, one, MANY, many));
        Stream.concat(one.stream(), many.stream()).forEach(seckill::close);
        figures.expectAtMost(
                1.5,
                "Seconds for 4,000 orders over 200 sales ÷ in one",
                figures.ratio(Measure.STORED_SECONDS, MANY, ONE));
    }
}
