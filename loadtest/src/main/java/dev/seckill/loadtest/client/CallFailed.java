package dev.seckill.loadtest.client;

/** A call got no reply, or not the one that its caller needs. It may still have taken effect. */
public final class CallFailed extends RuntimeException {

    CallFailed(String message) {
        super(message);
    }

    CallFailed(String message, Throwable cause) {
        super(message, cause);
    }
}
