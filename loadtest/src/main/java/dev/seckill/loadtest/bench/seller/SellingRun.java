package dev.seckill.loadtest.bench.seller;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * One measured period of selling to new buyers.
 *
 * @param stored the orders that were in MySQL when the load ended, which excludes any backlog
 */
public record SellingRun(Measurements measured, long stored, ResourceMeter.Usage usage) {
    /** Sells as fast as the seller can, in a new sale that has enough stock not to sell out. */
    public static SellingRun atFullSpeed(Seller seller, LoadDriver buyers, Duration time) {
        BuyerPool pool = buyers.signInEnoughFor(time);
        String saleId = seller.open(pool.size() + 1);
        return measure(seller, buyers, saleId, pool, time);
    }

    /** Has each buyer of the pool claim once, unless the time runs out first, and then closes the sale. */
    public static SellingRun measure(Seller seller, LoadDriver buyers, String saleId, BuyerPool pool, Duration time) {
        return measure(seller, saleId, () -> buyers.claimOnceEach(seller.endpoint(), saleId, pool, time));
    }

    /** Measures any load on the sale, and closes the sale afterwards. */
    public static SellingRun measure(Seller seller, String saleId, Supplier<Measurements> load) {
        ResourceMeter meter = new ResourceMeter(seller.processes());
        Measurements measured = load.get();
        ResourceMeter.Usage usage = meter.read(measured.requests());
        SellingRun selling = new SellingRun(measured, seller.unitsStored(saleId), usage);
        seller.close(saleId);
        return selling;
    }

    public double storedPerSecond() {
        return measured.perSecond(stored);
    }

    public void addTo(Figures figures, String subject) {
        figures.add(subject, Measure.ACCEPTED, measured.perSecond(Outcomes.ACCEPTED));
        figures.add(subject, Measure.STORED, storedPerSecond());
        figures.add(subject, Measure.P99, measured.latency().p99());
        usage.addTo(figures, subject);
    }

    /** Adds the figures of a run in which every claim should have been accepted, with a note if one was not. */
    public void addExpectingNoRefusal(Figures figures, String subject) {
        addTo(figures, subject);
        if (measured.count(Outcomes.ACCEPTED) < measured.requests()) {
            figures.note("In one round, %s did not accept every claim: %s.".formatted(subject, measured.counts()));
        }
    }
}
