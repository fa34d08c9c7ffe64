package dev.seckill.system.support;

import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.process.ProcessState;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Operator;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.PaymentProvider;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.SeckillClient;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import tools.jackson.databind.JsonNode;

/** The base of tests on a running system. They share a stack, so each must use its own sales, buyers and addresses. */
@Tag("integration")
public abstract class AbstractStackTest {
    private static final AtomicInteger BUYERS = new AtomicInteger();

    protected LocalStack stack;
    protected SeckillClient client;
    protected Operator operator;
    protected PaymentProvider payments;
    protected RedisState redis;

    protected abstract LocalStack sharedStack() throws IOException;

    @BeforeAll
    void connect() throws IOException {
        stack = sharedStack();
        client = SeckillClient.of(stack);
        operator = client.operator();
        payments = client.payments();
        bringUpWhatIsDown();
        redis = new RedisState(stack);
    }

    @BeforeEach
    void bringUpWhatIsDown() {
        if (stack.status().processes().stream().anyMatch(process -> process.state() != ProcessState.RUNNING)) {
            stack.up();
            sellThroughEachGateway();
        }
    }

    @AfterAll
    void disconnect() {
        client.close();
        redis.close();
    }

    protected Sale open(NewSale terms) {
        return Sale.open(client, terms);
    }

    protected Sale saleOf(int stock) {
        return open(NewSale.withStock(stock));
    }

    protected Buyer newBuyer() {
        return client.buyer(newBuyerId());
    }

    protected List<Buyer> newBuyers(int count) {
        return Stream.generate(this::newBuyer).limit(count).toList();
    }

    /** Waits until the health report shows the part as down, for a cause that contains the given words. */
    protected void awaitDown(String part, String cause) {
        Checks.eventually().untilAsserted(() -> {
            Reply health = operator.health();
            assertThat(health.text("status")).as("%s", health).isEqualTo("DEGRADED");
            JsonNode found = health.json().path("parts").path(part);
            assertThat(found.path("status").asString()).as("%s", health).isEqualTo("DOWN");
            assertThat(found.path("cause").asString()).isNotBlank().contains(cause);
        });
    }

    protected void awaitHealthy() {
        Checks.eventually().untilAsserted(() -> {
            Reply health = operator.health();
            assertThat(health.text("status")).as("%s", health).isEqualTo("UP");
        });
    }

    public static String newBuyerId() {
        return "buyer-" + BUYERS.incrementAndGet();
    }

    /** Warms the stack up, because a cold JVM may answer its first requests with a 503 that tests do not expect. */
    protected void sellThroughEachGateway() {
        for (String gateway : stack.gatewayUrls()) {
            Sale sale = Sale.open(client.at(gateway), NewSale.withStock(4));
            for (int unit = 0; unit < 4; unit++) {
                Payment payment = Payment.of(sale.order(sale.newBuyer()), NewSale.PRICE);
                answered(() -> payments.report(payment)).expect(200);
            }
        }
    }
}
