package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.SeckillClient;
import java.util.List;

/** The queues, as the health shows them. */
final class Backlog {
    private static final List<String> QUEUES = List.of("outbox", "claims", "events", "webhooks", "deadLetters");

    private Backlog() {}

    /** A length that the health does not know is -1. */
    static long of(SeckillClient client, String queue) {
        var length =
                client.operator().health().expect(200).json().path("backlog").path(queue);
        return length.isNumber() ? length.asLong() : -1;
    }

    static void awaitEmpty(SeckillClient client) {
        eventually().untilAsserted(() -> {
            for (String queue : QUEUES) {
                assertThat(of(client, queue)).as("backlog.%s", queue).isZero();
            }
        });
    }
}
