package dev.seckill.loadtest.fault;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.RecordingBuyer;
import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Creates the buyers of a fault run. Each uses a randomly chosen gateway and records its calls. */
final class BuyerFactory {

    private final List<SeckillClient> gateways;
    private final CallHistory history;
    private final AtomicInteger admitted = new AtomicInteger();

    BuyerFactory(LocalStack stack, SeckillClient client, CallHistory history) {
        this.gateways = stack.gatewayUrls().stream().map(client::at).toList();
        this.history = history;
    }

    RecordingBuyer newBuyer(String saleId) {
        return buyer("buyer-" + admitted.incrementAndGet(), saleId);
    }

    RecordingBuyer buyer(String id, String saleId) {
        SeckillClient gateway = gateways.get(ThreadLocalRandom.current().nextInt(gateways.size()));
        return new RecordingBuyer(gateway.buyer(id), saleId, history);
    }
}
