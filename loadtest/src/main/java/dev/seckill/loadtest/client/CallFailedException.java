package dev.seckill.loadtest.client;

import dev.seckill.launcher.LauncherException;

/** A call got no reply, or not the one that its caller needs. It may still have taken effect. */
public final class CallFailedException extends LauncherException {

    CallFailedException(String message) {
        super(message);
    }

    CallFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
