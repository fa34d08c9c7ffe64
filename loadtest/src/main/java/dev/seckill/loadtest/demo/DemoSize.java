package dev.seckill.loadtest.demo;

/** How large a demo is. */
record DemoSize(int units, int buyers, int requests) {

    static final DemoSize FULL = new DemoSize(1_000, 23_000, 50_000);

    /** This rate limit lets the sale sell out in about a second. */
    int claimsPerSecond() {
        return units;
    }

    /** The burst is smaller than the rush at the opening, so that the rate limit refuses some claims on any machine. */
    int burst() {
        return units / 20;
    }
}
