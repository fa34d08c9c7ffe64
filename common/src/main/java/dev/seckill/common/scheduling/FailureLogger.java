package dev.seckill.common.scheduling;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when a repeated task starts to fail and when it works again, instead of logging each failure. */
public final class FailureLogger {
    private static final Logger log = LoggerFactory.getLogger(FailureLogger.class);
    private static final Duration REMINDER_INTERVAL = Duration.ofSeconds(30);

    private final String taskName;

    /** This is null while the task is succeeding. */
    private volatile @Nullable Stopwatch sinceLastReport;

    public FailureLogger(String taskName) {
        this.taskName = taskName;
    }

    /** Runs the task and tells whether it succeeded. */
    @CanIgnoreReturnValue
    public boolean attempt(Runnable task) {
        try {
            task.run();
            recovered();
            return true;
        } catch (Throwable failure) {
            report(failure);
            return false;
        }
    }

    public void report(Throwable failure) {
        Stopwatch since = sinceLastReport;
        if (since != null && since.elapsed().compareTo(REMINDER_INTERVAL) < 0) {
            return;
        }
        sinceLastReport = Stopwatch.createStarted();
        if ((failure instanceof StoreUnavailableException outage && !outage.isBug())
                || failure instanceof ProblemException) {
            log.warn("{} will be tried again. {}", taskName, failure.getMessage());
        } else {
            log.error("{} failed and will be tried again", taskName, failure);
        }
    }

    public void recovered() {
        if (sinceLastReport != null) {
            sinceLastReport = null;
            log.info("{} works again", taskName);
        }
    }
}
