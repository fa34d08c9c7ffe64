package dev.seckill.loadtest.generator.engine;

import java.util.List;

/** An open-loop schedule: requests arrive at their planned times, however slowly the server answers. */
public record ArrivalSchedule(List<Stage> stages) implements Arrivals {
    /** A period in which the rate per second changes linearly from one value to another. */
    public record Stage(double seconds, double fromRate, double toRate) {
        public static Stage level(double seconds, double rate) {
            return new Stage(seconds, rate, rate);
        }

        private double requestsBy(double second) {
            return fromRate * second + slope() * second * second / 2;
        }

        /** The inverse of {@link #requestsBy}, in the form that also holds for a slope of 0. */
        private double secondOf(double request) {
            return 2 * request / (fromRate + Math.sqrt(fromRate * fromRate + 2 * slope() * request));
        }

        private double slope() {
            return (toRate - fromRate) / seconds;
        }
    }

    public static ArrivalSchedule of(Stage... stages) {
        return new ArrivalSchedule(List.of(stages));
    }

    public long requests() {
        return dueBy(NEVER);
    }

    @Override
    public long dueAt(long request, long now) {
        // Each request is due in the middle of its time slot, which avoids rounding errors at the ends of stages.
        double left = request + 0.5;
        double start = 0;
        for (Stage stage : stages) {
            double requests = stage.requestsBy(stage.seconds());
            if (left <= requests) {
                return Math.round((start + stage.secondOf(left)) * 1e9);
            }
            left -= requests;
            start += stage.seconds();
        }
        return NEVER;
    }

    @Override
    public long dueBy(long time) {
        double left = time / 1e9;
        double requests = 0;
        for (Stage stage : stages) {
            requests += stage.requestsBy(Math.clamp(left, 0, stage.seconds()));
            left -= stage.seconds();
        }
        return Math.round(requests);
    }
}
