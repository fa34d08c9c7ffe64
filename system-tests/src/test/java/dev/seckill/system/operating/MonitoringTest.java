package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.launcher.tools.Home;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Metrics;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class MonitoringTest extends AbstractSingleInstanceTest {
    private static final List<String> SERVICES = List.of("gateway-1", "seckill-1", "order-1");

    private Metrics metrics;

    @BeforeAll
    void findTheMetrics() {
        metrics = new Metrics(stack, client);
    }

    @Test
    void theMetricsFollowASale() {
        String soldOut = "seckill_claims_total{lane=\"real\",layer=\"buyer\",outcome=\"SOLD_OUT\"}";
        String written = "seckill_claim_to_order_seconds_count{lane=\"real\",status=\"PENDING_PAYMENT\"}";
        String owed = "seckill_refunds_owed{database=";
        Sale sale = saleOf(2);
        String left = "seckill_stock_left_units{lane=\"real\",sale=\"" + sale.id() + "\"}";
        promptly().until(() -> metrics.sum("seckill-1", left) == 2);
        double writtenBefore = metrics.sum("order-1", written);
        double owedBefore = metrics.sum("order-1", owed);

        payments.report(Payment.of(sale.order(newBuyer()), 1)).expect(200);
        sale.order(newBuyer());
        double refusedBefore = metrics.sum("gateway-1", soldOut);

        promptly().untilAsserted(() -> {
            sale.claim(newBuyer());
            assertThat(metrics.sum("gateway-1", soldOut)).isGreaterThan(refusedBefore);
            assertThat(metrics.scrape("seckill-1")).contains(left + " 0.0");
            assertThat(metrics.sum("order-1", written)).isEqualTo(writtenBefore + 2);
            assertThat(metrics.sum("order-1", owed)).isEqualTo(owedBefore + 1);
        });
    }

    @Test
    void driftAndItsRebuildAreCounted() {
        Sale sale = saleOf(2);
        double drifts = metrics.sum("seckill-1", "seckill_drift_total");
        double rebuilds = metrics.sum("seckill-1", "seckill_rebuilds_total");

        redis.commands().del(redis.bucket(sale, 0));

        eventually()
                .until(() -> metrics.sum("seckill-1", "seckill_drift_total") > drifts
                        && metrics.sum("seckill-1", "seckill_rebuilds_total") > rebuilds);
    }

    @Test
    void everyMetricThatTheDashboardAndTheAlertsUseExists() throws IOException {
        saleOf(2).paidOrder(newBuyer());
        Path deploy = Home.resolve("deploy");
        String queries = Files.readString(deploy.resolve("prometheus/alerts.yaml"))
                + Files.readString(deploy.resolve("grafana/seckill.json"));
        List<String> used = Pattern.compile("\\b(seckill|jvm|process)_[a-z_]+")
                .matcher(queries)
                .results()
                .map(name -> name.group())
                .distinct()
                .toList();

        promptly()
                .untilAsserted(() -> assertThat(used)
                        .isNotEmpty()
                        .isSubsetOf(SERVICES.stream()
                                .flatMap(service -> metrics.scrape(service).lines())
                                .map(line -> line.replaceAll("[{ ].*", ""))
                                .distinct()
                                .toList()));
    }

    @Test
    void metricsAreNotPublicAndHoldNothingThatAClientSent() {
        String mark = "mark" + newBuyerId().replace("-", "");
        Sale sale = open(NewSale.withStock(1).with("title", mark).with("productId", mark));
        Buyer buyer = client.buyer(mark);
        payments.report(new Payment(sale.order(buyer), mark, 1, "CNY")).expect(200);
        List.of(Request.post("/sales/" + mark + "/claims"), Request.get("/orders/" + mark), Request.get("/" + mark))
                .forEach(buyer::send);

        assertThat(SERVICES).map(metrics::scrape).noneMatch(text -> text.contains(mark));
        assertThat(Stream.of("/metrics", "/actuator/prometheus"))
                .allMatch(path -> client.send(Request.raw("GET", path)).status() == 404);
    }

    @Test
    void logsAreJsonWithTheOrderIdAndNoTokenOrSecret() throws IOException {
        Buyer buyer = client.buyer("ann\nforged line");
        Reply order = open(NewSale.ofVouchers(1)).paidOrder(buyer);

        List<String> lines = new ArrayList<>();
        for (String service : SERVICES) {
            lines.addAll(Files.readAllLines(stack.logFile(service)));
        }

        assertThat(lines)
                .allMatch(line -> line.startsWith("{"))
                .map(line -> JsonMapper.shared().readTree(line).path("orderId").asString(""))
                .contains(order.orderId());
        String log = String.join("\n", lines);
        // Every JWT starts with these letters, which the random end of an order id can also hold.
        assertThat(log.replaceAll("\\b[0-9a-z]{20}[0-9a-zA-Z]{12}\\b", "")).doesNotContain("eyJ");
        assertThat(log)
                .doesNotContain(order.text("redemptionCode"))
                .doesNotContain(stack.secrets().variables().values());
    }
}
