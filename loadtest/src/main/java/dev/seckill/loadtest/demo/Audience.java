package dev.seckill.loadtest.demo;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Everyone who comes to the demo's sale. */
record Audience(List<Buyer> buyers, List<Buyer> scripts, List<Buyer> blacklisted) {

    private static final int SCRIPTS = 20;
    private static final int BLACKLISTED = 20;

    static Audience of(int buyers, SeckillClient client) {
        return new Audience(
                signIn(client, "buyer", buyers),
                signIn(client, "script", SCRIPTS),
                signIn(client, "banned", BLACKLISTED));
    }

    /** Of a hundred clicks, 70 are buyers', 25 are scripts' and 5 are by blacklisted callers, who change address. */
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
