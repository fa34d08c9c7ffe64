package dev.seckill.ordering.payment.job;

import dev.seckill.common.scheduling.FailureLogger;
import dev.seckill.ordering.payment.provider.PaymentProvider;
import dev.seckill.ordering.payment.provider.PaymentProviders;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.PerDatabaseTask;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import org.springframework.stereotype.Component;

/** Runs the planned calls to providers. Each provider has a worker of its own, so that a slow one delays only its own payments. */
@Component
class ProviderJobTask implements PerDatabaseTask {

    private final OrderDatabases databases;
    private final PaymentProviders providers;
    private final List<ProviderJobs> kinds;
    private final JobMapper jobMapper;
    private final Clock clock;
    private final FailureLogger failures = new FailureLogger("provider-jobs");
    private final Set<Worker> running = ConcurrentHashMap.newKeySet();

    private record Worker(DatabaseId database, String provider) {}

    ProviderJobTask(
            OrderDatabases databases,
            PaymentProviders providers,
            List<ProviderJobs> kinds,
            JobMapper jobMapper,
            Clock clock) {
        this.databases = databases;
        this.providers = providers;
        this.kinds = kinds;
        this.jobMapper = jobMapper;
        this.clock = clock;
    }

    @Override
    public Duration delay() {
        return Duration.ofMillis(500);
    }

    @Override
    public void run(DatabaseId database) {
        if (providers.all(database.lane()).isEmpty()) {
            return;
        }
        for (String name :
                databases.read(Workload.PROVIDERS, database, () -> jobMapper.providersWithDueCalls(clock.instant()))) {
            var worker = new Worker(database, name);
            Optional<PaymentProvider> provider = providers.find(database.lane(), name);
            if (provider.isPresent() && running.add(worker)) {
                Thread.startVirtualThread(() -> {
                    failures.attempt(() -> work(database, provider.get()));
                    running.remove(worker);
                });
            }
        }
    }

    private void work(DatabaseId database, PaymentProvider provider) {
        List<Runnable> jobs;
        do {
            jobs = kinds.stream()
                    .flatMap(kind -> kind.lease(database, provider).stream())
                    .toList();
            try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
                jobs.forEach(job -> threads.execute(() -> failures.attempt(job)));
            }
        } while (jobs.size() >= ProviderJobs.BATCH);
    }
}
