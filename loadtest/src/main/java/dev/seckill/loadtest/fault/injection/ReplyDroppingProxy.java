package dev.seckill.loadtest.fault.injection;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.seckill.launcher.process.Loopback;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A TCP proxy in front of Redis that can close the connection instead of forwarding a chosen reply. */
public final class ReplyDroppingProxy implements AutoCloseable {

    private static final int BUFFER_BYTES = 64 * 1024;
    private static final int CONNECTIONS_WAITING_MAX = 64;

    private volatile int redisPort;
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final AtomicReference<@Nullable String> replyToDrop = new AtomicReference<>();

    public ReplyDroppingProxy(int redisPort) {
        this.redisPort = redisPort;
        try {
            this.listener =
                    new ServerSocket(0, CONNECTIONS_WAITING_MAX, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        threads.execute(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Sends new connections to another server, as a changed DNS record does. The open ones stay where they are. */
    public void moveTo(int otherRedisPort) {
        redisPort = otherRedisPort;
    }

    /** Interrupting a virtual thread closes the socket that it waits on. */
    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }

    void dropNext(String reply) {
        replyToDrop.set(reply);
    }

    boolean hasDropped() {
        return replyToDrop.get() == null;
    }

    private void accept() {
        try (listener) {
            while (true) {
                Socket service = listener.accept();
                threads.execute(() -> connect(service));
            }
        } catch (IOException | RejectedExecutionException closed) {
            // The proxy has been closed.
        }
    }

    private void connect(Socket service) {
        try (service;
                Socket redis = Loopback.connect(redisPort)) {
            redis.setSoTimeout(0);
            redis.setTcpNoDelay(true);
            service.setTcpNoDelay(true);
            threads.execute(() -> pass(service, redis, bytes -> false));
            pass(redis, service, this::drops);
        } catch (IOException | RejectedExecutionException refused) {
            // The service sees its connection close, as it would without a proxy.
        }
    }

    private static void pass(Socket from, Socket to, Predicate<String> hangUpOn) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (from;
                to) {
            int length = from.getInputStream().read(buffer);
            while (length >= 0 && !hangUpOn.test(new String(buffer, 0, length, ISO_8859_1))) {
                to.getOutputStream().write(buffer, 0, length);
                length = from.getInputStream().read(buffer);
            }
        } catch (IOException hungUp) {
            // Either side may hang up, and the other then sees the same.
        }
    }

    private boolean drops(String bytes) {
        String reply = replyToDrop.get();
        return reply != null && bytes.contains("\r\n" + reply + "\r\n") && replyToDrop.compareAndSet(reply, null);
    }
}
