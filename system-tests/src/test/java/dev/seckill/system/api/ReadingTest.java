package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadingTest extends AbstractSingleInstanceTest {
    @Test
    void theTimeNeedsNoToken() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        assertThat(Instant.parse(client.time().text("now"))).isBetween(before, Instant.now());
    }

    @Test
    void aSaleKeepsItsTextAndShowsItsTimesInUtc() {
        String title = "<b>华为</b> 'Mate' 📱";
        Sale sale = open(NewSale.withStock(3).with("title", title).with("startsAt", "2020-06-18T20:00:00+08:00"));

        for (Reply view : List.of(client.sale(sale.id()), operator.sale(sale.id()))) {
            assertThat(view.text("title")).isEqualTo(title);
            assertThat(view.text("startsAt")).isEqualTo("2020-06-18T12:00:00Z");
            assertThat(view.number("price")).isEqualTo(NewSale.PRICE);
        }
    }

    @Test
    void aSalesEtagHoldsUntilAUnitIsSold() {
        Sale sale = saleOf(3);
        sale.awaitRemaining(3);
        Reply first = client.sale(sale.id());
        Request again = Request.get("/sales/" + sale.id())
                .header("If-None-Match", first.header("ETag").orElseThrow());

        assertThat(first.header("Cache-Control").orElse("")).contains("max-age");
        assertThat(client.send(again).status()).isEqualTo(304);

        sale.order(newBuyer());
        sale.awaitRemaining(2);
        assertThat(client.send(again).status()).isEqualTo(200);
    }

    @Test
    void aRetriedCreationMakesOneSale() {
        NewSale terms = NewSale.withStock(3);
        Request create = Request.post("/admin/sales").idempotencyKey("spring-sale");

        List<Reply> replies = atOnce(
                Collections.nCopies(5, create.json(terms.fields())), request -> answered(() -> operator.send(request)));

        assertThat(replies).extracting(Reply::status).containsOnly(201);
        assertThat(replies.stream().map(reply -> reply.text("id")).distinct()).hasSize(1);
        assertNamesField(operator.send(create.json(terms.with("stock", 4).fields())), "Idempotency-Key");
        new Sale(client, replies.getFirst().text("id")).awaitBooks(3, 0, 0);
    }

    @Test
    void anOrderIsAtItsLocationFromThe202On() {
        Sale sale = open(NewSale.withStock(3).maxQuantity(2));
        Buyer buyer = newBuyer();

        Reply accepted = buyer.send(sale.claimRequest().json(Map.of("quantity", 2, "reference", "地址|7 📦")))
                .expect(202);

        assertThat(accepted.text("status")).isEqualTo("QUEUED");
        Request read = Request.raw("GET", accepted.header("Location").orElseThrow());
        eventually().until(() -> {
            Reply order = buyer.send(read);
            assertThat(order.orderId()).as("%s", order).isEqualTo(accepted.orderId());
            assertThat(order.text("reference")).isEqualTo("地址|7 📦");
            assertThat(order.number("amount")).isEqualTo(2 * NewSale.PRICE);
            return order.text("status").equals("PENDING_PAYMENT");
        });
        assertThat(buyer.send(read).number("position")).isEqualTo(1);
    }

    @Test
    void aBuyersOrdersComeNewestFirstFromAllShards() {
        Buyer buyer = newBuyer();
        List<String> oldestFirst = IntStream.range(0, 7)
                .mapToObj(number -> open(NewSale.withStock(1).with("productId", "product-" + number))
                        .order(buyer))
                .toList();

        assertThat(pageThrough(buyer::send, "/orders?", "orderId")).isEqualTo(oldestFirst.reversed());
        assertThat(pageThrough(operator::send, "/admin/orders?buyerId=" + buyer.id() + "&", "orderId"))
                .isEqualTo(oldestFirst.reversed());
    }

    @Test
    void aSalesOrdersComeInTheOrderTheyWereGranted() {
        Sale sale = saleOf(6);
        List<String> granted = newBuyers(6).stream().map(sale::order).toList();

        assertThat(pageThrough(operator::send, "/admin/sales/" + sale.id() + "/orders?", "orderId"))
                .isEqualTo(granted);
    }

    @Test
    void pagesOfSalesHoldEachSaleOnce() {
        List<String> opened = Stream.generate(() -> saleOf(1).id()).limit(4).toList();

        assertThat(pageThrough(client::send, "/sales?", "id"))
                .containsAll(opened)
                .doesNotHaveDuplicates();
        assertThat(pageThrough(operator::send, "/admin/sales?", "id"))
                .containsAll(opened)
                .doesNotHaveDuplicates();
    }

    private static List<String> pageThrough(Function<Request, Reply> reader, String route, String field) {
        List<String> values = new ArrayList<>();
        String cursor = "";
        do {
            Reply page = reader.apply(Request.get(route + "limit=3" + (cursor.isEmpty() ? "" : "&cursor=" + cursor)))
                    .expect(200);
            assertThat(page.json().path("items")).hasSizeBetween(1, 3);
            page.json()
                    .path("items")
                    .forEach(item -> values.add(item.path(field).asString()));
            assertThat(values).doesNotHaveDuplicates();
            cursor = page.text("next");
        } while (!cursor.isEmpty());
        return values;
    }
}
