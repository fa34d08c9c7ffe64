package dev.seckill.loadtest.bench.seller;

import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.Meter;
import dev.seckill.loadtest.load.generator.Crowd;
import dev.seckill.loadtest.load.generator.Measurements;
import dev.seckill.loadtest.load.generator.Outcomes;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * One spell of selling to new buyers.
 *
 * @param stored the orders that were in MySQL when the load ended, so that a growing backlog earns nothing
 */
public record Selling(Measurements measured, long stored, Meter.Bill bill) {
    /** As fast as it will go, on a sale of its own that does not sell out. */
    public static Selling flatOut(Seller seller, Buyers buyers, Duration time) {
        Crowd crowd = buyers.signIn(Buyers.enoughFor(time));
        String saleId = seller.open(crowd.size() + 1);
        return measure(seller, saleId, () -> buyers.rush(seller.endpoint(), saleId, crowd, time));
    }

    /** Closes the sale afterwards. */
    public static Selling measure(Seller seller, String saleId, Supplier<Measurements> load) {
        Meter meter = new Meter(seller.processes());
        Measurements measured = load.get();
        Meter.Bill bill = meter.read(measured.requests());
        Selling selling = new Selling(measured, seller.unitsStored(saleId), bill);
        seller.close(saleId);
        return selling;
    }

    public double storedPerSecond() {
        return measured.perSecond(stored);
    }

    public void addTo(Figures figures, String subject) {
        figures.add(subject, Measure.ACCEPTED, measured.perSecond(measured.count(Outcomes.ACCEPTED)));
        figures.add(subject, Measure.STORED, storedPerSecond());
        figures.add(subject, Measure.P99, measured.latency().p99());
        bill.addTo(figures, subject);
    }

    /** For a spell in which every claim should have been accepted. */
    public void noteRefusals(Figures figures, String subject) {
        if (measured.count(Outcomes.ACCEPTED) < measured.requests()) {
            figures.note("In one round, %s did not accept every claim: %s.".formatted(subject, measured.counts()));
        }
    }
}
