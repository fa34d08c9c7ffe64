package dev.seckill.common.loop;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.problem.ProblemException;
import dev.seckill.common.problem.StoreUnavailable;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs when repeated work starts to fail and when it works again, instead of each failure. */
public final class Trouble {
    private static final Logger log = LoggerFactory.getLogger(Trouble.class);
    private static final Duration REMINDER = Duration.ofSeconds(30);

    private final String work;
    private volatile @Nullable Instant reportedAt;

    public Trouble(String work) {
        this.work = work;
    }

    /** Runs the work and tells whether it succeeded. */
    @CanIgnoreReturnValue
    public boolean attempt(Runnable attempt) {
        try {
            attempt.run();
            over();
            return true;
        } catch (Throwable failure) {
            report(failure);
            return false;
        }
    }

    public void report(Throwable failure) {
        Instant last = reportedAt;
        if (last != null && last.plus(REMINDER).isAfter(Instant.now())) {
            return;
        }
        reportedAt = Instant.now();
        if (failure instanceof StoreUnavailable || failure instanceof ProblemException) {
            log.warn("{} will be tried again. {}", work, failure.getMessage());
        } else {
            log.error("{} failed and will be tried again", work, failure);
        }
    }

    public void over() {
        if (reportedAt != null) {
            reportedAt = null;
            log.info("{} works again", work);
        }
    }
}
