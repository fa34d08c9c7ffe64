package dev.seckill.ordering.payment.job;

import com.google.common.collect.Comparators;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.shard.DatabaseId;
import java.time.Duration;
import java.util.List;

/** A kind of call to providers that the ledger plans, and that is repeated until it has worked. */
interface ProviderJobs {

    int BATCH = 16;

    /** After this time another instance takes a job over. Every call is safe to repeat, so it need not outlast the call. */
    Duration LEASE = Duration.ofSeconds(15);

    /** Leases up to a batch of the jobs that are due, and returns them, to be run outside any transaction. */
    List<Runnable> lease(DatabaseId database, PaymentProvider provider);

    /** Returns a wait that starts at one second and doubles with each call, up to the longest. */
    static Duration backOff(int calls, Duration longest) {
        return Comparators.min(Duration.ofSeconds(1L << Math.min(calls, 20)), longest);
    }
}
