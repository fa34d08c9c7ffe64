package dev.seckill.launcher;

/** A failure that the user can act on. The command line prints its message and no stack trace. */
public class LauncherException extends RuntimeException {

    public LauncherException(String message) {
        super(message);
    }

    public LauncherException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Sets the thread's interrupt flag again, so that callers further up still see it. */
    public static LauncherException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new LauncherException("Interrupted.", cause);
    }
}
