package dev.seckill.loadtest.receiver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seckill.launcher.stack.StackOptions;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class EventReceiverTest {
    private final StackOptions stack = StackOptions.onFreePorts();
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private EventReceiver receiver;

    @BeforeEach
    void start() {
        receiver = new EventReceiver(EventReceiver.portFor(stack));
    }

    @AfterEach
    void stop() {
        http.shutdownNow();
        receiver.close();
    }

    @Test
    void everyEventIsAcknowledgedAndEachPaidOrderOfTheSaleCountsOnce() {
        Deliveries deliveries = receiver.watch("s1");
        long before = System.nanoTime();

        List<Integer> statuses = Stream.of(
                        post("order.paid", "s1", "o1"),
                        post("order.paid", "s1", "o1"),
                        post("order.paid", "s2", "o2"),
                        post("order.expired", "s1", "o3"))
                .map(CompletableFuture::join)
                .toList();

        assertThat(statuses).containsOnly(204);
        assertThat(deliveries.countBy(System.nanoTime())).isOne();
        assertThat(deliveries.countBy(before)).isZero();
    }

    @Test
    void aHeldEventTakesTheWholeDelayFromWhenItIsLetGo() {
        Deliveries deliveries = receiver.watch("s1");
        Duration delay = Duration.ofMillis(100);
        receiver.hold();
        CompletableFuture<Integer> status = post("order.paid", "s1", "o1");
        assertThatThrownBy(() -> status.get(500, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);

        long letGo = System.nanoTime();
        receiver.answerAfter(delay);

        assertThat(status.join()).isEqualTo(204);
        assertThat(Duration.ofNanos(deliveries.lastNanos() - letGo)).isGreaterThanOrEqualTo(delay);
    }

    @Test
    void aPortThatIsTakenIsNamed() {
        int port = EventReceiver.portFor(stack);

        assertThatThrownBy(() -> new EventReceiver(port).close()).hasMessageContaining("on port " + port);
    }

    private CompletableFuture<Integer> post(String type, String saleId, String orderId) {
        String event = "{\"type\":\"%s\",\"orderId\":\"%s\",\"saleId\":\"%s\"}".formatted(type, orderId, saleId);
        HttpRequest request = HttpRequest.newBuilder(URI.create(EventReceiver.urlFor(stack)))
                .timeout(Duration.ofMinutes(1))
                .POST(HttpRequest.BodyPublishers.ofString(event))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.discarding()).thenApply(HttpResponse::statusCode);
    }
}
