package dev.seckill.launcher.tools;

import java.util.ArrayList;
import java.util.List;

/** How the JVMs of a stack are tuned, which depends on how long the stack will run. */
public enum JvmProfile {
    LONG_RUNNING,
    /** Uses only the quick compiler, because the stack will stop before the optimising compiler could pay off. */
    SHORT_LIVED,
    /** Like {@link #SHORT_LIVED}, but each JVM that has no {@link ClassCache} records one. */
    RECORDING;

    /** Turns the optimising compiler off where it does not pay, since it uses half of a small machine for minutes. */
    public List<String> jvmOptions(ClassCache cache, boolean worthOptimising) {
        List<String> options =
                new ArrayList<>(this == RECORDING && !cache.exists() ? cache.recordingOptions() : cache.options());
        if (this != LONG_RUNNING || !worthOptimising) {
            options.add(Jvm.QUICK_COMPILER_ONLY);
        } else if (cache.exists()) {
            // The cache was recorded with the quick compiler. Replaying its profiles would stop methods from ever being
            // optimised.
            options.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining"));
        }
        return options;
    }
}
