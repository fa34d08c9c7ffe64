package dev.seckill.loadtest.generator.report;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Locale;

/**
 * How much of a sale the scripts won.
 *
 * @param samplingError in percentage points: by chance alone, 19 draws in 20 come this close to the scripts' share of the accounts
 */
public record Fairness(String mode, double percentOfAccounts, long wins, double percentOfWins, double samplingError) {
    private static final double STANDARD_ERRORS = 1.96;

    public static Fairness of(boolean draw, int accounts, int scripts, long wins, long scriptsWins) {
        double share = (double) scripts / accounts;
        double unpicked = Math.max(0, accounts - wins) / (accounts - 1.0);
        double error = STANDARD_ERRORS * Math.sqrt(share * (1 - share) / Math.max(1, wins) * unpicked);
        return new Fairness(
                draw ? "DRAW" : "FIRST_COME", 100 * share, wins, 100.0 * scriptsWins / Math.max(1, wins), 100 * error);
    }

    @JsonProperty
    public String sentence() {
        return String.format(
                Locale.ROOT,
                "Scripts held %.0f%% of the accounts and got %.1f%% of the %,d wins (%s). Chance alone gives %.0f%% ± %.1f.",
                percentOfAccounts,
                percentOfWins,
                wins,
                mode,
                percentOfAccounts,
                samplingError);
    }
}
