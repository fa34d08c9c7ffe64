package dev.seckill.common.scheduling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.StoreUnavailableException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;

class SchedulingConfigurationTest {
    private record Task(Duration delay, Consumer<Lane> work) implements PerLaneTask {
        @Override
        public void run(Lane lane) {
            work.accept(lane);
        }
    }

    @Test
    void aLaneThatHangsDoesNotDelayTheOther() {
        var released = new CountDownLatch(1);
        var shadowRuns = new AtomicInteger();
        var realRuns = new AtomicInteger();
        try (var unused = start(lane -> {
            if (lane == Lane.SHADOW) {
                shadowRuns.incrementAndGet();
                Uninterruptibles.awaitUninterruptibly(released);
            } else {
                realRuns.incrementAndGet();
            }
        })) {
            await().until(() -> shadowRuns.get() > 0);
            int before = realRuns.get();
            await().until(() -> realRuns.get() > before + 3);
            assertThat(shadowRuns).hasValue(1);
            released.countDown();
        }
    }

    @Test
    void aTaskRunsAgainAfterItFails() {
        var runs = new AtomicInteger();
        try (var unused = start(lane -> {
            if (lane == Lane.REAL) {
                runs.incrementAndGet();
                throw new StoreUnavailableException("Redis", new IllegalStateException("It is down."));
            }
        })) {
            await().untilAsserted(() -> assertThat(runs).hasValueGreaterThan(3));
        }
    }

    private static AnnotationConfigApplicationContext start(Consumer<Lane> work) {
        var context = new AnnotationConfigApplicationContext();
        context.register(SchedulingConfiguration.class);
        context.registerBean(PerLaneTask.class, () -> new Task(Duration.ofMillis(1), work));
        context.refresh();
        return context;
    }
}
