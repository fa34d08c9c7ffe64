package dev.seckill.launcher.tools;

import java.util.ArrayList;
import java.util.List;

/** What a stack is for, which decides how its JVMs are tuned. */
public enum Purpose {
    LASTING,
    /** It will be gone before optimised code could pay for itself. */
    SHORT_LIVED,
    /** Short-lived, and each JVM that has no {@link ClassCache} records one. */
    RECORDING;

    /** The optimising compiler takes half of a small machine for the first minutes. */
    public List<String> jvmOptions(ClassCache cache, boolean worthOptimising) {
        List<String> options =
                new ArrayList<>(this == RECORDING && !cache.exists() ? cache.recordingOptions() : cache.options());
        if (this != LASTING || !worthOptimising) {
            options.add(Jvm.QUICK_COMPILER_ONLY);
        } else if (cache.exists()) {
            // The cache was recorded with the quick compiler, and its profiles would keep every method there for good.
            options.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:-AOTReplayTraining"));
        }
        return options;
    }
}
