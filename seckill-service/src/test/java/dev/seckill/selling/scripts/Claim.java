package dev.seckill.selling.scripts;

/** What the claim script is asked. */
record Claim(String buyerId, String orderId, int quantity, boolean late, boolean backlogFull) {
    static Claim of(String buyerId, String orderId, int quantity) {
        return new Claim(buyerId, orderId, quantity, false, false);
    }

    Claim pastItsDeadline() {
        return new Claim(buyerId, orderId, quantity, true, backlogFull);
    }

    Claim intoAFullBacklog() {
        return new Claim(buyerId, orderId, quantity, late, true);
    }
}
