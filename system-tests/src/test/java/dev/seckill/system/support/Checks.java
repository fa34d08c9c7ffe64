package dev.seckill.system.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seckill.loadtest.client.CallFailedException;
import dev.seckill.loadtest.client.Reply;
import java.time.Duration;
import org.awaitility.core.ConditionFactory;

public final class Checks {
    private Checks() {}

    /** Waits for something that the system promises to do without a deadline. */
    public static ConditionFactory eventually() {
        return await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(100))
                .ignoreException(CallFailedException.class)
                .atMost(Duration.ofSeconds(60));
    }

    /** Waits for something that the system promises to do within 2 s, with a margin for a busy machine. */
    public static ConditionFactory promptly() {
        return eventually().atMost(Duration.ofSeconds(10));
    }

    public static void assertProblem(Reply reply, int status, String code) {
        assertThat(reply.status()).as("the status of %s", reply).isEqualTo(status);
        assertThat(reply.code()).as("the code of %s", reply).isEqualTo(code);
        assertThat(reply.header("Content-Type").orElse("")).startsWith("application/problem+json");
        if (status == 429 || status == 503) {
            assertThat(reply.header("Retry-After").orElse("")).as("Retry-After").matches("[0-9]+");
        }
    }

    public static void assertNamesField(Reply reply, String field) {
        assertProblem(reply, 400, "INVALID_REQUEST");
        assertThat(reply.text("detail")).contains(field);
    }
}
