package dev.seckill.loadtest.load;

import dev.seckill.loadtest.load.generator.Mix;
import dev.seckill.loadtest.load.generator.Timetable;
import dev.seckill.loadtest.load.generator.Timetable.Stage;
import java.util.Locale;

/** The shapes of load. A rate is the highest of the run, in requests a second. */
enum Profile {
    /** The bell: idle, then 1,600 times that within 5 seconds, nearly all of it repeats and scripts. */
    SPIKE(16_000),
    /** New buyers at one rate. */
    STEADY(1_000),
    /** New buyers at a third of the rate, at all of it for half the run, and at a third again to show recovery. */
    OVERLOAD(15_000),
    /** At one rate, with scripts in a tenth of the accounts. */
    SCALPERS(5_000);

    private static final int SPIKE_OVER_IDLE = 1_600;
    private static final double RISE_SECONDS = 5;

    final int usualRate;

    Profile(int usualRate) {
        this.usualRate = usualRate;
    }

    Timetable timetable(double rate, double seconds) {
        return switch (this) {
            case SPIKE -> spike(rate, seconds);
            case STEADY, SCALPERS -> Timetable.of(Stage.level(seconds, rate));
            case OVERLOAD ->
                Timetable.of(
                        Stage.level(seconds / 4, rate / 3),
                        Stage.level(seconds / 2, rate),
                        Stage.level(seconds / 4, rate / 3));
        };
    }

    Mix mix(long requests, int buyersMax) {
        return switch (this) {
            case SPIKE ->
                new Mix.RepeatsAndScripts(
                        Math.clamp(Math.ceilDiv(requests, Mix.RepeatsAndScripts.REQUESTS_PER_NEWCOMER), 1, buyersMax));
            case SCALPERS ->
                new Mix.Scalpers(Math.clamp(
                        requests / Mix.Scalpers.REQUESTS_PER_TURN,
                        1,
                        Math.ceilDiv(buyersMax, 1 + Mix.Scalpers.PEOPLE_PER_SCRIPT)));
            case STEADY, OVERLOAD -> new Mix.InTurn(Math.clamp(requests, 1, buyersMax));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Timetable spike(double peak, double seconds) {
        double idle = peak / SPIKE_OVER_IDLE;
        double before = Math.min(RISE_SECONDS, seconds / 6);
        double rise = Math.min(RISE_SECONDS, seconds / 3);
        return Timetable.of(
                Stage.level(before, idle), new Stage(rise, idle, peak), Stage.level(seconds - before - rise, peak));
    }
}
