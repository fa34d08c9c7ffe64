package dev.seckill.loadtest.bench;

import static dev.seckill.loadtest.bench.BenchOptions.subject;

import com.standardwebhooks.Webhook;
import dev.seckill.launcher.LauncherException;
import dev.seckill.loadtest.baseline.shop.Technique;
import dev.seckill.loadtest.bench.figures.Figures;
import dev.seckill.loadtest.bench.figures.Measure;
import dev.seckill.loadtest.bench.probe.ResourceMeter;
import dev.seckill.loadtest.bench.seller.LoadDriver;
import dev.seckill.loadtest.bench.seller.SeckillSeller;
import dev.seckill.loadtest.bench.seller.Seller;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.generator.engine.BuyerPool;
import dev.seckill.loadtest.generator.engine.Measurements;
import dev.seckill.loadtest.generator.engine.Outcomes;
import dev.seckill.loadtest.generator.engine.PreparedRequests;
import dev.seckill.loadtest.generator.engine.RequestWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Measures payment notices, compared with a server that records each notice in its own transaction. Notices that arrive
 * together share a commit, so both are measured with two numbers of connections, as in {@link OrdersRow}.
 */
record PaymentsRow(BenchContext context, Figures figures) implements Runnable {
    private static final String OURS = SeckillSeller.NAME;
    private static final String ONE_EACH = "One transaction per payment";

    @Override
    public void run() {
        SeckillSeller seckill = context.seckill();
        // The technique matters only for creating the orders. The baseline records payments the same way for all.
        Seller baseline = context.baseline(Technique.DECR);
        context.say("warming the payments");
        int few = context.options.connections;
        context.inPeriods(
                context.options.warmUp().dividedBy(4), time -> pay(baseline, few, time, new Figures(), ONE_EACH));
        context.inPeriods(context.options.warmUp().dividedBy(2), time -> pay(seckill, few, time, new Figures(), OURS));
        try (NginxReference nginx = new NginxReference(context, figures)) {
            nginx.inRounds(
                    "payments",
                    () -> context.options.connectionCounts().forEach(connections -> {
                        pay(baseline, connections, context.options.round(), figures, subject(ONE_EACH, connections));
                        pay(seckill, connections, context.options.round(), figures, subject(OURS, connections));
                    }));
            nginx.judge(0.025, "Payments recorded/s", context.options.highestMedian(figures, OURS, Measure.PAYMENTS));
        }
    }

    /** Sells for the given time and then pays for as long. If the orders run out, the rate is calculated up to then. */
    private void pay(Seller seller, int connections, Duration time, Figures into, String subject) {
        BuyerPool pool = context.buyers.signInEnoughFor(time);
        String saleId = seller.open(pool.size() + 1);
        context.sell(seller, saleId, pool, time);
        PreparedRequests notices = noticesFor(seller, saleId);
        ResourceMeter meter = new ResourceMeter(seller.processes());
        Measurements measured = LoadDriver.of(context.stack, connections).flood(notices, notices.size(), time);
        ResourceMeter.Usage usage = meter.read(measured.requests());
        long paid = seller.ordersPaid(saleId);
        long acknowledged = measured.count(Outcomes.ACCEPTED);
        if (paid < acknowledged) {
            throw new LauncherException("%s acknowledged %,d payments in sale %s, but only %,d orders are paid."
                    .formatted(subject, acknowledged, saleId, paid));
        }
        into.add(subject, Measure.PAYMENTS, measured.perSecond(paid));
        into.add(subject, Measure.P99, measured.latency().p99());
        usage.addInFull(into, subject);
        if (acknowledged < measured.requests()) {
            into.note("In one round, %s did not take every payment: %s.".formatted(subject, measured.counts()));
        }
        seller.close(saleId);
        context.awaitEventsDelivered();
    }

    private PreparedRequests noticesFor(Seller seller, String saleId) {
        RequestWriter writer = new RequestWriter(seller.endpoint(), Lane.REAL);
        Webhook key = context.seckill().client().payments().key();
        List<String> notices = new ArrayList<>();
        seller.unpaidOrders(saleId)
                .forEach(orderId -> notices.add(writer.paymentNotice(key, orderId, NewSale.PRICE, NewSale.CURRENCY)));
        // Real buyers do not pay in the order of their ids, and that order would be unrealistically easy on the
        // indexes.
        Collections.shuffle(notices);
        return new PreparedRequests(seller.endpoint(), notices, reply -> reply.status() == 200);
    }
}
