package dev.seckill.gateway.order;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.google.common.primitives.Longs;
import dev.seckill.common.id.Lane;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.order.ClientReply;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;
import reactor.core.scheduler.Schedulers;

/**
 * Answers buyers' reads. A read of a queued order is held open (long polling) for as long as its Prefer header asks.
 */
@Component
class OrderReadService {
    private static final int WAIT_SECONDS_MAX = 10;

    /** Matches the {@code wait} preference of RFC 7240 among any others in a Prefer header. */
    private static final Pattern WAIT = Pattern.compile("(?i)(?:^|,)\\s*+wait\\s*+=\\s*+\"?(\\d++)\"?\\s*+(?:$|[,;])");

    /** The maximum number of waiting reads in each lane. Further reads are answered at once, which RFC 7240 allows. */
    private static final int WAITING_MAX = 8192;

    /**
     * An order that takes longer than this to be written is behind a backlog, which frequent polling would only slow
     * down.
     */
    private static final Duration USUAL_WAIT = Duration.ofSeconds(1);

    private static final Duration PAUSE_BEHIND_A_BACKLOG = Duration.ofMillis(250);

    private final OrderBatchSender batches;
    private final Map<Lane, Semaphore> waiting = Lane.each(lane -> new Semaphore(WAITING_MAX));

    OrderReadService(OrderBatchSender batches) {
        this.batches = batches;
    }

    /** Answers a read, and waits for a queued order if the Prefer headers ask for that. The future never fails. */
    CompletableFuture<ClientReply> read(Lane lane, BuyerRead read, List<String> preferHeaders) {
        Duration wait = preferHeaders.isEmpty() ? Duration.ZERO : waitIn(String.join(",", preferHeaders));
        if (wait.isZero()) {
            return batches.read(lane, read);
        }
        long start = System.nanoTime();
        Semaphore places = requireNonNull(waiting.get(lane));
        return batches.read(lane, read).thenCompose(first -> {
            if (!first.queued() || !places.tryAcquire()) {
                return CompletableFuture.completedFuture(first);
            }
            var answer = new CompletableFuture<ClientReply>()
                    .completeOnTimeout(first, start + wait.toNanos() - System.nanoTime(), NANOSECONDS);
            askUntilDone(lane, read, answer, start);
            return answer.whenComplete((reply, never) -> places.release());
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The read never fails.
    private void askUntilDone(Lane lane, BuyerRead read, CompletableFuture<ClientReply> answer, long start) {
        if (answer.isDone()) {
            return;
        }
        batches.readOnceWritten(lane, read).thenAccept(reply -> {
            boolean answered = reply.status() == 200;
            if (answered && !reply.queued()) {
                answer.complete(reply);
            } else if (answered && System.nanoTime() - start < USUAL_WAIT.toNanos()) {
                askUntilDone(lane, read, answer, start);
            } else {
                Schedulers.single()
                        .schedule(
                                () -> askUntilDone(lane, read, answer, start),
                                PAUSE_BEHIND_A_BACKLOG.toMillis(),
                                MILLISECONDS);
            }
        });
    }

    private static Duration waitIn(String preferences) {
        Matcher wait = WAIT.matcher(preferences);
        return wait.find()
                ? Duration.ofSeconds(
                        Math.min(WAIT_SECONDS_MAX, requireNonNullElse(Longs.tryParse(wait.group(1)), Long.MAX_VALUE)))
                : Duration.ZERO;
    }
}
