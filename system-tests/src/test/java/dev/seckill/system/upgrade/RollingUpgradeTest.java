package dev.seckill.system.upgrade;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.launcher.stack.StackOptions;
import dev.seckill.launcher.tools.JvmProfile;
import dev.seckill.loadtest.audit.AuditResult;
import dev.seckill.loadtest.audit.Auditor;
import dev.seckill.loadtest.audit.HistoryRules;
import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.CallHistory;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.SeckillClient;
import dev.seckill.loadtest.warmup.ShortLivedStacks;
import dev.seckill.system.support.FakeEventReceiver;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.Shell;
import dev.seckill.system.support.StackClassOrderer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The steps of {@code docs/upgrading.md}, in mid-sale, on a stack that the latest release's own launcher has made. */
@Order(StackClassOrderer.LAST)
@Tag("integration")
class RollingUpgradeTest {
    private static final int STOCK = 10 * Buyers.BUYERS_MAX;

    private final FakeEventReceiver warehouse = new FakeEventReceiver();
    private final CallHistory history = new CallHistory();

    private Checkout released;
    private LocalStack stack;
    private SeckillClient client;
    private Sale sale;

    @Test
    void buyersGoOnBuyingWhileEachInstanceIsReplaced() throws IOException {
        try (var folder = new StackFolder("rolling-upgrade")) {
            released = Release.latest().build();
            ShortLivedStacks.recordClassCaches();
            folder.run(
                    released,
                    "up",
                    "--port=" + StackOptions.onFreePorts().port(),
                    "--instances=2",
                    "--set=seckill.events.url=" + warehouse.url());
            stack = LocalStack.open(folder.path()).withJvmProfile(JvmProfile.SHORT_LIVED);
            try (var connected = SeckillClient.of(stack)) {
                client = connected;
                sale = Sale.open(client, NewSale.withStock(STOCK));

                replaceEveryInstance();
                checkTheBooks();

                // The current launcher and broker must open the files that the released ones wrote.
                folder.run(Checkout.current(), "stop", "redis-1", "mysql", "kafka");
                folder.run(Checkout.current(), "up");
                try (var buyers = buyersAt(0)) {
                    buyers.awaitMorePurchases();
                }
                checkTheBooks();
            }
        }
    }

    /** A gateway's buyers leave before it stops, as they would behind a balancer that drains it. */
    private void replaceEveryInstance() {
        try (var atSecond = buyersAt(1)) {
            try (var atFirst = buyersAt(0)) {
                atFirst.awaitMorePurchases();
                for (String instance : List.of("order-1", "order-2", "seckill-1", "seckill-2")) {
                    replace(instance, atFirst);
                }
            }
            replace("gateway-1", atSecond);
            try (var atFirst = buyersAt(0)) {
                atFirst.awaitMorePurchases();
            }
        }
        try (var atFirst = buyersAt(0)) {
            replace("gateway-2", atFirst);
        }
    }

    /** While the second instance is away the new first one works alone, so a released one cannot cover for it. */
    private void replace(String instance, Buyers buyers) {
        assertRuns(instance, released);
        stack.stop(instance);
        buyers.awaitMorePurchases();
        stack.start(instance);
        assertRuns(instance, Checkout.current());
        buyers.awaitMorePurchases();
    }

    private void assertRuns(String instance, Checkout version) {
        String module = instance.replaceAll("\\d+$", "service");
        assertThat(stack.status().processes())
                .filteredOn(process -> process.name().equals(instance))
                .map(process -> Shell.in(version.root(), "ps", "-ww", "-o", "args=", "-p", "" + process.pid())
                        .output())
                .singleElement()
                .asString()
                .contains(version.root().resolve(module).toString());
    }

    private void checkTheBooks() {
        Backlog.awaitEmpty(client);
        List<String> paid = history.of(sale.id(), Call.Action.PAY)
                .filter(call -> !call.inDoubt())
                .map(call -> call.intent().buyerId())
                .toList();
        sale.awaitBooks(STOCK - paid.size(), 0, paid.size());

        AuditResult audit = new Auditor(stack, Lane.REAL, Duration.ofSeconds(30)).audit(sale.id());
        assertThat(audit.findings()).isEmpty();
        assertThat(HistoryRules.check(
                        history.of(sale.id()).toList(), STOCK, audit.view().ledger()))
                .isEmpty();
        assertThat(history.of(sale.id())).filteredOn(call -> call.status() == 0).isEmpty();
        eventually()
                .untilAsserted(() -> assertThat(warehouse.eventsOf(sale.id()))
                        .filteredOn(event -> event.path("type").asString().equals("order.paid"))
                        .map(event -> event.path("buyerId").asString())
                        .hasSameElementsAs(paid));
    }

    private Buyers buyersAt(int gateway) {
        return new Buyers(
                sale.through(client.at(stack.gatewayUrls().get(gateway))).client(), sale.id(), history);
    }
}
