package dev.seckill.system.tracing;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.files.TextFiles;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractRetentionStackTest;
import dev.seckill.system.support.FakeCollector.Exported;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class TracingTest extends AbstractRetentionStackTest {

    private static final String CLIENT_SPAN = "00f067aa0ba902b7";

    @Test
    void oneTraceFollowsAClaimFromTheClientToItsOrder() {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        String trace = newTraceId();

        String orderId = buyer.send(in(trace, sale.claimRequest())).expect(202).orderId();

        List<Exported> chain = awaitChain(
                trace,
                "gateway-service: POST /api/v1/sales/{id}/claims",
                "seckill-service: run the claim script",
                "seckill-service: publish the claim",
                "order-service: write the order");
        assertThat(chain.getLast().attributes()).contains(orderId);
        assertThat(chain).noneMatch(span -> span.attributes().contains(buyer.id()));
        eventually()
                .untilAsserted(() -> assertThat(chain.subList(1, 4))
                        .allSatisfy(span -> assertThat(COLLECTOR.spans())
                                .filteredOn(batch -> span.links().contains(batch.id()))
                                .singleElement()
                                .satisfies(batch -> {
                                    assertThat(batch.name()).isEqualTo(span.name() + " batch");
                                    assertThat(batch.links()).contains(span.id());
                                })));
        assertThat(logLinesOf(orderId))
                .anyMatch(line -> line.contains("[" + trace + "]") && line.contains("is written"));
    }

    @Test
    void oneTraceFollowsAPaymentToTheShopsReceiver() {
        String orderId = saleOf(1).order(newBuyer());
        String trace = newTraceId();
        String notice =
                "{\"type\":\"payment.succeeded\",\"orderId\":\"%s\",\"paymentId\":\"p\",\"amount\":%d,\"currency\":\"CNY\"}"
                        .formatted(orderId, NewSale.PRICE);

        client.send(in(trace, payments.signed(notice, Instant.now()))).expect(200);

        List<Exported> chain = awaitChain(
                trace,
                "gateway-service: POST /api/v1/payments/webhook",
                "order-service: record the notice",
                "order-service: publish the event",
                "order-service: deliver the event");
        assertThat(EVENT_RECEIVER.deliveriesOf(orderId).getFirst().headers().get("traceparent"))
                .containsExactly("00-" + trace + "-" + chain.getLast().id() + "-01");
        assertThat(logLinesOf(orderId)).anyMatch(line -> line.contains(trace) && line.contains("is paid"));
    }

    @Test
    void aProvidersOwnNoticeIsTracedToItsEventToo() {
        Sale sale = saleOf(1);
        Buyer buyer = newBuyer();
        String orderId = sale.order(buyer);

        new ProviderStandIns(stack, client)
                .pay(buyer.send(ProviderStandIns.start(orderId, "stripe"))
                        .expect(201)
                        .text("attemptId"))
                .expect(200);

        String trace = eventually()
                .until(
                        () -> COLLECTOR.spans().stream()
                                .filter(span -> span.attributes().contains(orderId + "-paid"))
                                .findAny(),
                        Optional::isPresent)
                .orElseThrow()
                .traceId();
        eventually()
                .untilAsserted(() -> assertThat(COLLECTOR.ofTrace(trace))
                        .extracting(Exported::name)
                        .contains("POST provider-notices", "POST /api/v1/payments/{name}/notify", "publish the event"));
    }

    @Test
    void aRefusalMakesNoSpanWhicheverServiceGivesIt() {
        Sale sale = saleOf(2);
        String refused = newTraceId();
        String later = newTraceId();

        assertProblem(client.send(in(refused, sale.claimRequest())), 401, "UNAUTHENTICATED");
        assertProblem(
                newBuyer().send(in(refused, sale.claimRequest().json(Map.of("maxPrice", 1)))), 409, "PRICE_CHANGED");
        assertProblem(client.send(in(refused, Request.post("/payments/webhook").body("{}"))), 401, "UNAUTHENTICATED");
        assertProblem(newBuyer().send(in(refused, Request.post("/orders/unknown/cancel"))), 404, "ORDER_NOT_FOUND");
        newBuyer().send(in(later, sale.claimRequest())).expect(202);

        // Each service exports in order, so it has sent any earlier span by then.
        eventually().until(() -> COLLECTOR.ofTrace(later).size() == 4);
        assertThat(COLLECTOR.ofTrace(refused)).isEmpty();
    }

    /** Waits for exactly these spans, each a child of the one before. */
    private static List<Exported> awaitChain(String trace, String... steps) {
        List<Exported> spans =
                eventually().until(() -> COLLECTOR.ofTrace(trace), found -> found.size() >= steps.length);
        List<Exported> chain = new ArrayList<>();
        for (String step : steps) {
            String parent = chain.isEmpty() ? CLIENT_SPAN : chain.getLast().id();
            List<Exported> children = spans.stream()
                    .filter(span -> span.parentId().equals(parent))
                    .toList();
            assertThat(children)
                    .as("%s", spans)
                    .extracting(span -> span.service() + ": " + span.name())
                    .containsExactly(step);
            chain.add(children.getFirst());
        }
        return chain;
    }

    private List<String> logLinesOf(String orderId) {
        return TextFiles.read(stack.logFile("order-1"))
                .orElseThrow()
                .lines()
                .filter(line -> line.contains(orderId))
                .toList();
    }

    private static Request in(String trace, Request request) {
        return request.header("traceparent", "00-" + trace + "-" + CLIENT_SPAN + "-01");
    }

    private static String newTraceId() {
        return UUID.randomUUID().toString().replace("-", "");
    }
}
