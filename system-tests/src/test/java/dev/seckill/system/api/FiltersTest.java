package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FiltersTest extends AbstractSingleInstanceTest {
    @Test
    void ordersAreFilteredByStatusAndFoundByTheirPayment() {
        Sale sale = saleOf(2);
        Buyer buyer = newBuyer();
        String unpaid = sale.order(buyer);
        Payment payment = Payment.of(sale.order(newBuyer()), NewSale.PRICE);
        payments.report(payment).expect(200);

        assertThat(listed(sale.route("/orders?status=PAID"), "orderId")).containsExactly(payment.orderId());
        assertThat(listed(sale.route("/orders?status=paid,pending_payment"), "orderId"))
                .containsExactly(unpaid, payment.orderId());
        assertThat(listed("/admin/orders?status=PAID&buyerId=" + buyer.id(), "orderId"))
                .isEmpty();
        assertThat(listed("/admin/orders?paymentId=" + payment.paymentId(), "orderId"))
                .containsExactly(payment.orderId());
        assertThat(operator.send(Request.get(sale.route("/orders.csv?status=PAID")))
                        .body())
                .contains(payment.orderId())
                .doesNotContain(unpaid);
        assertProblem(operator.send(Request.get(sale.route("/orders?status=SHIPPED"))), 400, "INVALID_REQUEST");
    }

    @Test
    void aListNamesTheParametersThatItDoesNotKnow() {
        String route = saleOf(1).route("/orders?limit=5&status=PAID");

        assertThat(operator.send(Request.get(route)).json().has("ignoredParameters"))
                .isFalse();
        assertThat(operator.send(Request.get(route + "&state=PAID")).json())
                .hasToString("{\"items\":[],\"next\":null,\"ignoredParameters\":[\"state\"]}");
    }

    @Test
    void salesAreFoundByTextAndStateAcrossPagesAndAnEndedOneShowsWhatWasUnsold() {
        String word = newBuyerId() + "x";
        List<Sale> sales = Stream.of(1, 2, 3, 9)
                .map(stock -> open(NewSale.withStock(stock).with("title", "A " + word.toUpperCase(Locale.ROOT))))
                .toList();
        sales.getFirst().order(newBuyer());
        sales.getFirst().awaitState("SOLD_OUT");
        sales.getLast().order(newBuyer());
        operator.end(sales.getLast().id()).expect(200);
        sales.getLast().awaitState("ENDED");
        String route = "/admin/sales?q=" + word + "&state=";

        Reply first = operator.send(Request.get(route + "OPEN&limit=1"));
        Reply second = operator.send(Request.get(route + "OPEN&limit=1&cursor=" + first.text("next")));

        assertThat(Stream.of(first, second)
                        .map(page -> page.json().at("/items/0/stock").asInt()))
                .containsExactly(3, 2);
        assertThat(second.text("next")).isEmpty();
        assertThat(listed(route + "SOLD_OUT", "stock")).containsExactly("1");
        assertThat(listed(route + "ENDED", "unsold")).containsExactly("8");
        assertThat(client.send(Request.get("/sales?state=SOLD_OUT,ENDED&limit=1000"))
                        .json()
                        .findValuesAsString("id"))
                .contains(sales.getFirst().id(), sales.getLast().id())
                .doesNotContain(sales.get(1).id());
    }

    @Test
    void bansAndTheAuditLogAreSearched() {
        String id = newBuyerId() + "-Scalper";
        String ban = operator.banBuyer(id).expect(201).text("id");
        operator.banBuyer(id + "2").expect(201);

        assertThat(listed("/admin/blacklist?q=" + id.toLowerCase(Locale.ROOT), "value"))
                .containsExactly(id + "2", id);
        assertThat(listed("/admin/blacklist?value=" + id, "value")).containsExactly(id);
        assertThat(listed("/admin/blacklist?q=%25" + id, "value")).isEmpty();
        assertThat(listed("/admin/audit-log?operator=local-operator&target=" + ban, "action"))
                .containsExactly("blacklist.add");
        assertThat(listed("/admin/audit-log?operator=nobody", "action")).isEmpty();
    }

    private List<String> listed(String route, String field) {
        return operator.send(Request.get(route))
                .expect(200)
                .json()
                .path("items")
                .valueStream()
                .map(item -> item.path(field).asString())
                .toList();
    }
}
