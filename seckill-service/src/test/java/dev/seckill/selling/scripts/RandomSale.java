package dev.seckill.selling.scripts;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Buyers, borrowers, operators and rebuilders at work on one sale, in an order that a seed decides. */
final class RandomSale {
    private static final int BUYERS = 24;

    private final Random random;
    private final TwinBuckets buckets;
    private final ModelLedger ledger = new ModelLedger(20);
    private final List<Claim> claims = new ArrayList<>();
    private final List<Runnable> inTransit = new ArrayList<>();
    private final List<Rebuilder> rebuilders = new ArrayList<>();
    private final Adjuster adjuster;
    private Terms terms;

    RandomSale(RealRedis redis, long seed) {
        random = new Random(seed);
        buckets = new TwinBuckets(redis);
        adjuster = new Adjuster(buckets, ledger);
        terms = new Terms(1, Terms.State.OPEN, seed % 4 != 0);
        rebuild();
    }

    void run(int steps) {
        for (int step = 0; step < steps; step++) {
            switch (random.nextInt(20)) {
                case 0, 1, 2, 3 -> claim();
                case 4 -> replayClaim();
                case 5 -> ledger.drainer();
                case 6, 7 -> freeAnOrder();
                case 8 -> startMove();
                case 9 -> changeTerms();
                case 10 -> adjuster.step(random.nextInt(-3, 5));
                case 11, 12 -> buckets.replayOne(random);
                case 13, 14, 15 -> deliverOne();
                default -> stepRebuild();
            }
        }
    }

    /** Finishes all that is half done, and starts nothing. */
    void settle() {
        while (!rebuilders.isEmpty()) {
            stepRebuilder();
        }
        while (!inTransit.isEmpty()) {
            deliverOne();
        }
        adjuster.finish();
        ledger.drainer();
    }

    void rebuild() {
        rebuilders.add(new Rebuilder(buckets, ledger, terms));
        settle();
    }

    void loseABucket() {
        buckets.lose(anyBucket());
    }

    void end() {
        publish(random.nextBoolean() ? Terms.State.ENDED_BY_OPERATOR : Terms.State.ENDED_BY_CLOCK);
        settle();
    }

    ModelLedger ledger() {
        return ledger;
    }

    List<Bucket.Contents> buckets() {
        return buckets.contents();
    }

    private void claim() {
        int quantity = random.nextInt(3) == 0 ? random.nextInt(1, Terms.QUANTITY_MAX + 2) : 1;
        var claim = new Claim(
                "buyer" + random.nextInt(BUYERS),
                "order" + claims.size(),
                quantity,
                random.nextInt(20) == 0,
                random.nextInt(20) == 0);
        claims.add(claim);
        send(claim);
    }

    /** A copy is in time only until its buyer's next claim, which is what the short deadline is for. */
    private void replayClaim() {
        if (claims.isEmpty()) {
            return;
        }
        int index = random.nextInt(Math.max(0, claims.size() - BUYERS), claims.size());
        Claim claim = claims.get(index);
        boolean superseded = claims.subList(index + 1, claims.size()).stream()
                .anyMatch(later -> later.buyerId().equals(claim.buyerId()));
        send(superseded ? claim.pastItsDeadline() : claim);
    }

    private void send(Claim claim) {
        int home = TwinBuckets.homeOf(claim.buyerId());
        if (buckets.runOnce(home, bucket -> bucket.claim(claim)).equals("GRANTED")) {
            ledger.enqueue(claim, buckets.contents(home).epoch());
        }
    }

    private void freeAnOrder() {
        List<String> holders = List.copyOf(ledger.liveHolds().keySet());
        if (!holders.isEmpty()) {
            String buyerId = holders.get(random.nextInt(holders.size()));
            String orderId = ledger.free(buyerId);
            inTransit.add(() -> buckets.run(TwinBuckets.homeOf(buyerId), bucket -> bucket.release(buyerId, orderId)));
        }
    }

    private void startMove() {
        int giver = anyBucket();
        int taker = (giver + random.nextInt(1, TwinBuckets.COUNT)) % TwinBuckets.COUNT;
        int wanted = random.nextInt(1, 4);
        long epoch = buckets.contents(taker).epoch();
        long sent = buckets.runOnce(giver, bucket -> bucket.give(epoch, taker, wanted));
        inTransit.add(() -> finishMove(epoch, giver, taker, sent));
    }

    /** The timer comes back to a move whose taker was loaded but not yet open. */
    private void finishMove(long epoch, int giver, int taker, long sent) {
        buckets.run(taker, bucket -> bucket.receive(epoch, giver, sent));
        if (!rebuilders.isEmpty() && !buckets.contents(taker).phase().equals("open")) {
            inTransit.add(() -> finishMove(epoch, giver, taker, sent));
        }
    }

    private void changeTerms() {
        if (!terms.state().ended() && random.nextInt(3) == 0) {
            publish(
                    terms.state() != Terms.State.OPEN || random.nextBoolean()
                            ? Terms.State.OPEN
                            : random.nextBoolean() ? Terms.State.PAUSED : Terms.State.SCHEDULED);
        }
    }

    private void publish(Terms.State state) {
        var published = new Terms(terms.version() + 1, state, terms.allowRebuy());
        terms = published;
        IntStream.range(0, TwinBuckets.COUNT)
                .forEach(index -> inTransit.add(() -> buckets.run(index, bucket -> bucket.terms(published))));
    }

    private void deliverOne() {
        if (!inTransit.isEmpty()) {
            inTransit.remove(random.nextInt(inTransit.size())).run();
        }
    }

    private void stepRebuild() {
        if (random.nextInt(rebuilders.isEmpty() ? 30 : 20) == 0) {
            rebuilders.add(new Rebuilder(buckets, ledger, terms));
        } else if (!rebuilders.isEmpty()) {
            stepRebuilder();
        }
    }

    private void stepRebuilder() {
        int index = random.nextInt(rebuilders.size());
        if (!rebuilders.get(index).step()) {
            rebuilders.remove(index);
        }
    }

    private int anyBucket() {
        return random.nextInt(TwinBuckets.COUNT);
    }
}
