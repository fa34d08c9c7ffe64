package dev.seckill.system.paying;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StatementTest extends AbstractSingleInstanceTest {

    @Test
    void everyKindOfDifferenceIsListedAndTheFeesReachTheExport() {
        Sale sale = open(NewSale.withStock(6).with("productId", "phone-x"));
        List<String> orders = sale.orders(newBuyers(6));
        String id = "pi_" + sale.id();
        Instant from = Instant.now();
        List<String> paymentIds =
                List.of(id + "same", id + "more", id + "here", id + "twice", id + "twice", id + "earlier");
        for (int i = 0; i < 6; i++) {
            String paidAt = (i == 5 ? from.minusSeconds(60) : from.plusSeconds(1)).toString();
            payments.report(Map.of(
                            "type",
                            "payment.succeeded",
                            "orderId",
                            orders.get(i),
                            "paymentId",
                            paymentIds.get(i),
                            "amount",
                            NewSale.PRICE,
                            "currency",
                            "CNY",
                            "method",
                            "Stripe",
                            "paidAt",
                            paidAt))
                    .expect(200);
        }
        String statement = """
                payment_intent_id,reporting_category,currency,gross,fee
                IDsame,charge,cny,199.00,1.19
                IDmore,charge,cny,299.00,1.79
                IDtwice,charge,cny,199.00,1.19
                IDthere,charge,cny,50.00,0.30
                IDsame,refund,cny,-20.00,0
                ,payout,cny,-700.00,0
                """.replace("ID", id);

        JsonNode report = operator.send(
                        Request.post("/admin/statements?provider=stripe&from=" + from + "&to=" + from.plusSeconds(600))
                                .body(statement))
                .expect(200)
                .json();

        assertThat(Stream.of("onlyThere", "onlyHere", "onTwoOrders", "otherAmount")
                        .map(kind -> report.path(kind)
                                .valueStream()
                                .map(row -> row.path("type").asString() + " "
                                        + row.path("paymentId").asString().replace(id, ""))
                                .sorted()
                                .toList()))
                .containsExactly(
                        List.of("PAYMENT there", "REFUND same"),
                        List.of("PAYMENT here"),
                        List.of("PAYMENT twice", "PAYMENT twice"),
                        List.of("PAYMENT more"));
        assertThat(report.path("matched").asInt()).isEqualTo(1);
        assertThat(report.path("fees").toString()).isEqualTo("[{\"currency\":\"CNY\",\"amount\":447}]");
        assertThat(operator.send(Request.get("/admin/payments.csv?from=" + from))
                        .body()
                        .lines())
                .filteredOn(line -> line.contains(id + "same"))
                .singleElement()
                .asString()
                .matches(".*,phone-x,,\\d{4}-[^,]+Z,119,199.00,");
    }
}
