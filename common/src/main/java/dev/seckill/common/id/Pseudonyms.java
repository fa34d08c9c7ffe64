package dev.seckill.common.id;

import java.util.stream.IntStream;

/** Names the buyer of an order or an entry once their own id has been erased. Each order gets another name, so nothing links two of them. */
public final class Pseudonyms {

    private static final String ERASED = "erased";

    private Pseudonyms() {}

    /** The name has the buyer's home bucket, so that the order's hold stays beside its units. A name that is already erased stays. */
    public static String of(String buyerId, String orderId, int buckets) {
        if (isErased(buyerId, orderId)) {
            return buyerId;
        }
        int home = StableHash.of(buyerId, buckets);
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> prefixFor(orderId) + number)
                .filter(name -> StableHash.of(name, buckets) == home)
                .findFirst()
                .orElseThrow();
    }

    /** An idempotency key is the client's own text, so it goes too. */
    public static Claimant of(Claimant claimant, String orderId, int buckets) {
        return new Claimant(
                of(claimant.buyerId(), orderId, buckets), claimant.key().isEmpty() ? "" : ERASED);
    }

    public static boolean isErased(String buyerId, String orderId) {
        return buyerId.startsWith(prefixFor(orderId));
    }

    private static String prefixFor(String orderId) {
        return ERASED + "-" + orderId + "-";
    }
}
