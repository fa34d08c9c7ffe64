package dev.seckill.ordering.payment.job;

import dev.seckill.common.id.OrderId;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.RefundNoticeService;
import dev.seckill.ordering.payment.RefundProgress;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.ProviderException;
import dev.seckill.ordering.payment.provider.RefundNotice;
import dev.seckill.ordering.payment.provider.RefundResult;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Asks providers for the refunds that are due, and follows each one until it has succeeded or has failed for good. */
@Component
class RefundJobs implements ProviderJobs {

    private static final Logger log = LoggerFactory.getLogger(RefundJobs.class);
    private static final String TABLE = "refunds";
    private static final Duration WAIT_DURING_OUTAGE_MAX = Duration.ofSeconds(30);
    private static final Duration WAIT_MAX = Duration.ofHours(1);

    private final OrderDatabases databases;
    private final RefundNoticeService results;
    private final JobMapper jobMapper;
    private final RefundMapper refundMapper;
    private final Clock clock;

    RefundJobs(
            OrderDatabases databases,
            RefundNoticeService results,
            JobMapper jobMapper,
            RefundMapper refundMapper,
            Clock clock) {
        this.databases = databases;
        this.results = results;
        this.jobMapper = jobMapper;
        this.refundMapper = refundMapper;
        this.clock = clock;
    }

    @Override
    public List<Runnable> lease(DatabaseId database, PaymentProvider provider) {
        return databases.write(Workload.PROVIDERS, database, () -> {
            Instant now = clock.instant();
            List<Runnable> jobs = new ArrayList<>();
            for (RefundProgress due : jobMapper.lockDueRefunds(provider.name(), now, BATCH)) {
                RefundProgress refund = due.providerStage() == RefundResult.Stage.FAILED ? withNewKey(due) : due;
                jobMapper.lease(TABLE, refund.id(), now.plus(LEASE));
                jobs.add(() -> run(database, provider, refund));
            }
            return jobs;
        });
    }

    /** A key is replaced only after the provider has said that it failed for good, so nobody is refunded twice. */
    private RefundProgress withNewKey(RefundProgress failed) {
        jobMapper.renewKey(failed.id());
        return refundMapper.progress(failed.id());
    }

    private void run(DatabaseId database, PaymentProvider provider, RefundProgress refund) {
        try {
            RefundResult result = provider.refund(refund.request());
            RefundResult.Stage known = refund.providerStage();
            if (known != null && result.stage().compareTo(known) <= 0) {
                postpone(database, refund, WAIT_MAX);
            } else {
                results.record(
                        database.lane(),
                        new OrderId(refund.orderId()),
                        new RefundNotice(refund.paymentId(), refund.key(), null, result));
            }
        } catch (ProviderException e) {
            if (refund.calls() == 0) {
                log.warn(
                        "A refund of order {} was not accepted, and will be tried again. {}",
                        refund.orderId(),
                        e.getMessage());
            }
            boolean isRefused = e.kind() == ProviderException.Kind.REFUSED;
            if (isRefused) {
                databases.write(
                        Workload.PROVIDERS,
                        database,
                        () -> jobMapper.refuse(
                                refund.id(), refund.retries(), String.valueOf(e.getMessage()), clock.instant()));
            }
            postpone(database, refund, isRefused ? WAIT_MAX : WAIT_DURING_OUTAGE_MAX);
        }
    }

    private void postpone(DatabaseId database, RefundProgress refund, Duration longest) {
        Instant at = clock.instant().plus(ProviderJobs.backOff(refund.calls(), longest));
        databases.write(Workload.PROVIDERS, database, () -> jobMapper.postpone(TABLE, refund.id(), at));
    }
}
