package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** The buyers, scripts and blacklisted callers that take part in the demo's sale. */
record DemoBuyers(List<Buyer> buyers, List<Buyer> scripts, List<Buyer> blacklisted) {

    private static final int SCRIPTS = 20;
    private static final int BLACKLISTED = 20;

    static DemoBuyers of(int buyers, SeckillClient client) {
        return new DemoBuyers(
                signIn(client, "buyer", buyers),
                signIn(client, "script", SCRIPTS),
                signIn(client, "banned", BLACKLISTED));
    }

    /** Picks the next caller: 70% are buyers, 25% are scripts, and 5% are blacklisted callers with a new address. */
    Buyer next(IntSupplier buyerInTurn) {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        int share = random.nextInt(100);
        if (share < 70) {
            return buyers.get(buyerInTurn.getAsInt() % buyers.size());
        }
        return share < 95
                ? scripts.get(random.nextInt(scripts.size()))
                : blacklisted.get(random.nextInt(blacklisted.size())).fromNewAddress();
    }

    private static List<Buyer> signIn(SeckillClient client, String role, int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> client.buyer("demo-" + role + "-" + number))
                .toList();
    }
}
