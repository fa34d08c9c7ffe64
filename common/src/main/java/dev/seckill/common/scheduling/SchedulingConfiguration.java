package dev.seckill.common.scheduling;

import dev.seckill.common.id.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/** Sets Spring's scheduler up for tasks that may block on a store that is down, and fail many times in a row. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
public class SchedulingConfiguration {

    /** Boot's own scheduler would run all fixed-delay tasks on one thread, and log each failure with a stack trace. */
    @Bean
    ThreadPoolTaskScheduler taskScheduler() {
        var scheduler = new ThreadPoolTaskScheduler() {
            private final AtomicInteger tasks = new AtomicInteger();

            @Override
            public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
                return super.scheduleWithFixedDelay(prepare(task), delay);
            }

            @Override
            public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
                return super.scheduleWithFixedDelay(prepare(task), start, delay);
            }

            // A task that hangs on a store must not delay the shutdown, so this does not wait for running tasks.
            @Override
            public void stop(Runnable done) {
                initiateShutdown();
                done.run();
            }

            // Each task gets a thread, so that those which hang on one store leave room for the rest.
            private Runnable prepare(Runnable task) {
                setPoolSize(tasks.incrementAndGet());
                var failures = new FailureLogger(task.toString());
                return () -> failures.attempt(task);
            }
        };

        scheduler.setThreadNamePrefix("scheduler-");
        scheduler.setDaemon(true);
        scheduler.setPhase(BackgroundWorkers.PHASE);
        // Requests that are still being answered during a graceful shutdown depend on these tasks.
        scheduler.setAcceptTasksAfterContextClose(true);
        return scheduler;
    }

    @Bean
    SchedulingConfigurer perLaneTasks(ObjectProvider<PerLaneTask> tasks) {
        return registrar -> tasks.forEach(task -> {
            for (Lane lane : Lane.values()) {
                String name = task.getClass().getSimpleName() + "-" + lane.label();
                registrar.addFixedDelayTask(new NamedTask(name, () -> task.run(lane)), task.delay());
            }
        });
    }

    @Bean
    BackgroundWorkers backgroundWorkers() {
        return new BackgroundWorkers();
    }
}
