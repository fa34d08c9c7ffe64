package dev.seckill.loadtest.chaos;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.Shopper;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Lets new buyers into a sale, each through a gateway chosen at random. */
final class Entrance {

    private final List<SeckillClient> gateways;
    private final History history;
    private final AtomicInteger admitted = new AtomicInteger();

    Entrance(LocalStack stack, SeckillClient client, History history) {
        this.gateways = stack.gatewayUrls().stream().map(client::at).toList();
        this.history = history;
    }

    Shopper newBuyer(String saleId) {
        return buyer("buyer-" + admitted.incrementAndGet(), saleId);
    }

    Shopper buyer(String id, String saleId) {
        SeckillClient gateway = gateways.get(ThreadLocalRandom.current().nextInt(gateways.size()));
        return new Shopper(gateway.buyer(id), saleId, history);
    }
}
