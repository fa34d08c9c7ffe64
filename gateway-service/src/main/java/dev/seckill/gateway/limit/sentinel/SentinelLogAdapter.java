package dev.seckill.gateway.limit.sentinel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.csp.sentinel.log.LogTarget;
import com.alibaba.csp.sentinel.log.LoggerSpiProvider;
import java.io.OutputStream;
import java.io.PrintStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends Sentinel's warnings to our log. Without it, Sentinel would keep a log of its own under the home folder. */
@LogTarget
public final class SentinelLogAdapter implements com.alibaba.csp.sentinel.log.Logger {
    private static final Logger log = LoggerFactory.getLogger("com.alibaba.csp.sentinel");

    /**
     * Installs the adapter with standard output muted, because Sentinel prints a line there that would corrupt a JSON
     * log.
     */
    public static void install() {
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        try {
            LoggerSpiProvider.getLogger("");
        } finally {
            System.setOut(out);
        }
    }

    @Override
    public void trace(String format, Object... arguments) {
        log.trace(format, arguments);
    }

    @Override
    public void trace(String message, Throwable cause) {
        log.trace(message, cause);
    }

    @Override
    public void debug(String format, Object... arguments) {
        log.debug(format, arguments);
    }

    @Override
    public void debug(String message, Throwable cause) {
        log.debug(message, cause);
    }

    @Override
    public void info(String format, Object... arguments) {
        log.debug(format, arguments);
    }

    @Override
    public void info(String message, Throwable cause) {
        log.debug(message, cause);
    }

    @Override
    public void warn(String format, Object... arguments) {
        log.warn(format, arguments);
    }

    @Override
    public void warn(String message, Throwable cause) {
        log.warn(message, cause);
    }

    @Override
    public void error(String format, Object... arguments) {
        log.error(format, arguments);
    }

    @Override
    public void error(String message, Throwable cause) {
        log.error(message, cause);
    }
}
