package dev.seckill.gateway.fastpath;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;

/** Delays a shutdown until the fast path has sent its replies. Boot's graceful shutdown waits only for Reactor's requests. */
@Component
@SuppressWarnings("UndefinedEquals") // A CompletableFuture is equal only to itself, which is what the set needs.
class FastPathShutdown implements SmartLifecycle {

    private final Set<CompletableFuture<?>> unanswered = ConcurrentHashMap.newKeySet();

    private volatile boolean running;

    /** Returns the future that the caller must complete when it has written the reply. */
    CompletableFuture<?> begin() {
        var written = new CompletableFuture<>();
        unanswered.add(written);
        var unused = written.whenComplete((nothing, never) -> unanswered.remove(written));
        return written;
    }

    @Override
    public void start() {
        running = true;
    }

    @Override
    public void stop() {
        running = false;
    }

    @Override
    public void stop(Runnable done) {
        stop();
        var unused = CompletableFuture.allOf(unanswered.toArray(CompletableFuture[]::new))
                .thenRun(done);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    /** This phase stops straight after the one in which the server closes its connections to new requests. */
    @Override
    public int getPhase() {
        return WebServerApplicationContext.GRACEFUL_SHUTDOWN_PHASE - 1;
    }
}
