package dev.seckill.loadtest.generator;

import dev.seckill.loadtest.generator.engine.ArrivalSchedule;
import dev.seckill.loadtest.generator.engine.ArrivalSchedule.Stage;
import dev.seckill.loadtest.generator.engine.TrafficMix;
import java.util.Locale;

/** The load profiles. A profile's rate is the highest of its run, in arrivals per second. */
enum Profile {
    /** A sale's opening: the rate rises 1,600-fold within 5 seconds, and nearly all of it is repeats and scripts. */
    SPIKE(16_000),
    /** New buyers at one rate. */
    STEADY(1_000),
    /** New buyers at a third of the rate, at the full rate for half the run, and at a third again to show recovery. */
    OVERLOAD(15_000),
    /** A steady rate, at which a tenth of the accounts belong to scripts. */
    SCALPERS(5_000),
    /** New buyers at one rate, who each load the page and claim, and who read their order and pay if they win. */
    JOURNEY(500);

    private static final int SPIKE_OVER_IDLE = 1_600;
    private static final double RISE_SECONDS = 5;

    final int usualRate;

    Profile(int usualRate) {
        this.usualRate = usualRate;
    }

    ArrivalSchedule schedule(double rate, double seconds) {
        return switch (this) {
            case SPIKE -> spike(rate, seconds);
            case STEADY, SCALPERS, JOURNEY -> ArrivalSchedule.of(Stage.level(seconds, rate));
            case OVERLOAD ->
                ArrivalSchedule.of(
                        Stage.level(seconds / 4, rate / 3),
                        Stage.level(seconds / 2, rate),
                        Stage.level(seconds / 4, rate / 3));
        };
    }

    TrafficMix mix(long requests, int buyersMax) {
        return switch (this) {
            case SPIKE ->
                new TrafficMix.RepeatsAndScripts(Math.clamp(
                        Math.ceilDiv(requests, TrafficMix.RepeatsAndScripts.REQUESTS_PER_NEWCOMER), 1, buyersMax));
            case SCALPERS ->
                new TrafficMix.Scalpers(Math.clamp(
                        requests / TrafficMix.Scalpers.REQUESTS_PER_TURN,
                        1,
                        Math.ceilDiv(buyersMax, 1 + TrafficMix.Scalpers.PEOPLE_PER_SCRIPT)));
            case STEADY, OVERLOAD, JOURNEY -> new TrafficMix.InTurn(Math.clamp(requests, 1, buyersMax));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static ArrivalSchedule spike(double peak, double seconds) {
        double idle = peak / SPIKE_OVER_IDLE;
        double before = Math.min(RISE_SECONDS, seconds / 6);
        double rise = Math.min(RISE_SECONDS, seconds / 3);
        return ArrivalSchedule.of(
                Stage.level(before, idle), new Stage(rise, idle, peak), Stage.level(seconds - before - rise, peak));
    }
}
