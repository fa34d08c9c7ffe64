package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.History;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.client.Shopper;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Everyone who comes to the demo's sale. */
record Audience(List<Shopper> buyers, List<Shopper> scripts, List<Shopper> blacklisted) {

    private static final int SCRIPTS = 20;
    private static final int BUYERS_PER_BLACKLISTED = 200;

    /** The ids begin with the sale's, so that nothing carries over from an earlier demo. */
    static Audience of(int buyers, SeckillClient client, String saleId, History history) {
        BiFunction<String, Integer, List<Shopper>> signIn = (role, count) -> IntStream.rangeClosed(1, count)
                .mapToObj(number -> new Shopper(client.buyer(saleId + "-" + role + "-" + number), saleId, history))
                .toList();
        return new Audience(
                signIn.apply("buyer", buyers),
                signIn.apply("script", SCRIPTS),
                signIn.apply("banned", buyers / BUYERS_PER_BLACKLISTED));
    }

    /** Of a hundred clicks, 65 are buyers', 30 are scripts' and 5 are by blacklisted callers. */
    Shopper next(IntSupplier buyerInTurn) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int share = random.nextInt(100);
        if (share < 65) {
            return buyers.get(buyerInTurn.getAsInt() % buyers.size());
        }
        return share < 95
                ? scripts.get(random.nextInt(scripts.size()))
                : blacklisted.get(random.nextInt(blacklisted.size())).fromNewAddress();
    }
}
