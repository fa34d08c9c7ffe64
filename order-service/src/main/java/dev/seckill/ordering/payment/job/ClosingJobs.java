package dev.seckill.ordering.payment.job;

import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.payment.attempt.PaymentAttempt;
import dev.seckill.ordering.payment.notice.ProviderNoticeService;
import dev.seckill.ordering.payment.provider.Charge;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Looks for the money of each attempt that is no longer wanted, and closes the attempt if there is none. */
@Component
class ClosingJobs implements ProviderJobs {

    private static final Logger log = LoggerFactory.getLogger(ClosingJobs.class);
    private static final String TABLE = "payment_attempts";

    /** An order's expiry waits for a closing attempt, so a provider that has recovered must be noticed soon. */
    private static final Duration WAIT_WHILE_CLOSING_MAX = Duration.ofSeconds(15);

    private static final Duration WAIT_WHILE_WATCHED_MAX = Duration.ofHours(1);

    /** A bank debit can take two weeks. Money that comes later still is found by its notice, or in a statement. */
    private static final Duration WATCHED_MAX = Duration.ofDays(15);

    private final OrderDatabases databases;
    private final ProviderNoticeService notices;
    private final JobMapper jobMapper;
    private final AttemptMapper attemptMapper;
    private final Clock clock;

    ClosingJobs(
            OrderDatabases databases,
            ProviderNoticeService notices,
            JobMapper jobMapper,
            AttemptMapper attemptMapper,
            Clock clock) {
        this.databases = databases;
        this.notices = notices;
        this.jobMapper = jobMapper;
        this.attemptMapper = attemptMapper;
        this.clock = clock;
    }

    @Override
    public List<Runnable> lease(DatabaseId database, PaymentProvider provider) {
        return databases.write(Workload.PROVIDERS, database, () -> {
            Instant now = clock.instant();
            List<Runnable> jobs = new ArrayList<>();
            for (PaymentAttempt attempt : jobMapper.lockDueAttempts(provider.name(), now, BATCH)) {
                jobMapper.lease(TABLE, attempt.id(), now.plus(LEASE));
                jobs.add(() -> run(database, provider, attempt));
            }
            return jobs;
        });
    }

    private void run(DatabaseId database, PaymentProvider provider, PaymentAttempt attempt) {
        boolean givesUp = clock.instant().isAfter(attempt.latestPayBy().plus(WATCHED_MAX));
        Instant next = clock.instant().plus(ProviderJobs.backOff(attempt.calls(), WAIT_WHILE_WATCHED_MAX));
        try {
            Optional<Charge> charge = provider.query(attempt.ref());
            if (charge.isEmpty() && (provider.close(attempt.ref()) || givesUp)) {
                setStatus(database, attempt, PaymentAttempt.Status.CLOSED, null);
                return;
            }
            // A close fails if the buyer has paid since the query.
            charge.or(() -> provider.query(attempt.ref()))
                    .ifPresentOrElse(
                            found -> notices.record(database.lane(), provider, found),
                            () -> setStatus(database, attempt, PaymentAttempt.Status.WATCHED, next));
        } catch (ProviderException e) {
            if (attempt.calls() == 0) {
                log.warn(
                        "A payment of order {} could not be closed, and will be tried again. {}",
                        attempt.orderId(),
                        e.getMessage());
            }
            boolean holdsOrder = attempt.status() == PaymentAttempt.Status.CLOSING
                    && clock.instant().isBefore(attempt.latestPayBy().plus(WAIT_WHILE_WATCHED_MAX));
            Instant retryAt = holdsOrder
                    ? clock.instant().plus(ProviderJobs.backOff(attempt.calls(), WAIT_WHILE_CLOSING_MAX))
                    : next;
            setStatus(
                    database,
                    attempt,
                    givesUp ? PaymentAttempt.Status.CLOSED : attempt.status(),
                    givesUp ? null : retryAt);
        }
    }

    private void setStatus(
            DatabaseId database, PaymentAttempt attempt, PaymentAttempt.Status status, @Nullable Instant nextCallAt) {
        databases.write(Workload.PROVIDERS, database, () -> attemptMapper.setStatus(attempt.id(), status, nextCallAt));
    }
}
