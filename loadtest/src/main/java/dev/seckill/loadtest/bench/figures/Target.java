package dev.seckill.loadtest.bench.figures;

import com.fasterxml.jackson.annotation.JsonProperty;

/** A figure that was measured, against the one that it should reach. */
public record Target(String name, double measured, boolean higherIsBetter, double bound) {
    public static Target atLeast(double bound, String name, double measured) {
        return new Target(name, measured, true, bound);
    }

    public static Target atMost(double bound, String name, double measured) {
        return new Target(name, measured, false, bound);
    }

    /** An infinite ratio does not meet a target, because it only means that the baseline did nothing. */
    @JsonProperty
    public boolean met() {
        return Double.isFinite(measured) && (higherIsBetter ? measured >= bound : measured <= bound);
    }
}
