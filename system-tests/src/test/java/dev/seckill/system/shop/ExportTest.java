package dev.seckill.system.shop;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;

class ExportTest extends AbstractSingleInstanceTest {
    @Test
    void aSpreadsheetShowsEveryTextAsItWasWritten() throws IOException {
        Sale sale = saleOf(20);
        List<String> mistakable = List.of(
                "=1+1",
                "+1",
                "-1",
                "@SUM(A1)",
                "\t=1",
                "9007199254740993",
                "007",
                "1e5",
                "2030-06-18",
                "TRUE",
                "'quoted");
        List<String> plain = List.of("张三", "a,\"b\"\nc", "u-1001");
        List<String> texts = Stream.concat(mistakable.stream(), plain.stream()).toList();
        texts.forEach(text -> answered(
                        () -> client.buyer(text).send(sale.claimRequest().json(Map.of("reference", text))))
                .expect(202));
        sale.awaitBooks(20 - texts.size(), texts.size(), 0);

        List<CSVRecord> rows = export(sale.route("/orders.csv"));

        for (String column : List.of("buyerId", "reference")) {
            assertThat(rows)
                    .extracting(row -> row.get(column))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(mistakable.stream().map(text -> "'" + text), plain.stream())
                                    .toList());
        }
        assertThat(rows).extracting(row -> row.get("orderId")).containsExactlyElementsOf(sale.orderIds());
    }

    @Test
    void anExportLongerThanOneReadHasEachOrderOnce() throws IOException {
        int orders = 2_100;
        Sale sale = saleOf(orders);
        atOnce(
                Collections.nCopies(70, orders / 70),
                claims -> newBuyers(claims).stream().map(sale::claim).toList());
        sale.awaitBooks(0, orders, 0);

        assertThat(export(sale.route("/orders.csv")))
                .extracting(row -> row.get("orderId"))
                .hasSize(orders)
                .containsExactlyElementsOf(sale.orderIds());
        operator.end(sale.id()).expect(200);
    }

    @Test
    void thePaymentsOfATimeSpanComeWithTheirRefunds() throws IOException {
        Sale sale = saleOf(2);
        sale.paidOrder(newBuyer());
        String orderId = sale.order(newBuyer());
        String from = Instant.now().atOffset(ZoneOffset.ofHours(8)).toString();
        payments.report(new Payment(orderId, "4200001234202612251234567890", NewSale.PRICE, "CNY"))
                .expect(200);
        payments.report(new Payment(orderId, "=again", NewSale.PRICE, "CNY")).expect(200);

        assertThat(export("/admin/payments.csv?from=" + from))
                .extracting(row -> row.get("type"), row -> row.get("paymentId"), row -> row.get("status"))
                .containsExactlyInAnyOrder(
                        tuple("PAYMENT", "'4200001234202612251234567890", "PAID"),
                        tuple("PAYMENT", "'=again", "REFUND_DUE"),
                        tuple("REFUND", "'=again", "DUE"));
        assertThat(export("/admin/payments.csv?to=" + from))
                .filteredOn(row -> row.get("saleId").equals(sale.id()))
                .hasSize(1);
        assertNamesField(operator.send(Request.get("/admin/payments.csv?from=2030-06-18")), "from");
        for (String later :
                List.of("2099-06-18%2020:00:00Z", "2099-06-18T20:00:00+08:00", "2099-06-18%2020:00:00+08:00")) {
            assertThat(export("/admin/payments.csv?from=" + later)).isEmpty();
        }
    }

    private List<CSVRecord> export(String route) throws IOException {
        Reply file = operator.send(Request.get(route)).expect(200);
        assertThat(file.body()).startsWith("\uFEFF");
        assertThat(file.header("Content-Disposition").orElseThrow()).startsWith("attachment");
        return CSVParser.parse(
                        file.body().substring(1),
                        CSVFormat.RFC4180.builder().setHeader().get())
                .getRecords();
    }
}
