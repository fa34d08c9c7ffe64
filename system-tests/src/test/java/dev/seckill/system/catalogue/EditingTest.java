package dev.seckill.system.catalogue;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditingTest extends AbstractSingleInstanceTest {
    @Test
    void aDraftIsHiddenUntilItIsPublishedAndAgainOnceItIsNot() {
        var sale = new Sale(
                client,
                operator.create(NewSale.withStock(3).with("draft", true))
                        .expect(201)
                        .text("id"));
        // The feed is in order, so a gateway that knows this later sale has read the draft too.
        saleOf(1);
        assertProblem(client.sale(sale.id()), 404, "SALE_NOT_FOUND");
        assertProblem(sale.claim(newBuyer()), 404, "SALE_NOT_FOUND");
        assertThat(client.send(Request.get("/sales?limit=1000")).body()).doesNotContain(sale.id());

        operator.send(Request.post(sale.route("/publish"))).expect(200);
        Buyer buyer = newBuyer();
        String orderId = sale.known().order(buyer);

        operator.send(Request.post(sale.route("/unpublish"))).expect(200);
        assertProblem(sale.claim(newBuyer()), 404, "SALE_NOT_FOUND");
        assertThat(buyer.order(orderId).text("status")).isEqualTo("PENDING_PAYMENT");
        sale.awaitBooks(2, 1, 0);
    }

    @Test
    void aStaleFormIsRefusedAndNoFormRestoresSoldStock() {
        Sale sale = saleOf(2);
        String etag = operator.sale(sale.id()).header("ETag").orElseThrow();
        sale.paidOrder(newBuyer());

        Reply first = operator.send(
                Request.patch(sale.route("")).header("If-Match", etag).json(Map.of("title", "First")));
        Reply stale = operator.send(
                Request.patch(sale.route("")).header("If-Match", etag).json(Map.of("title", "Stale")));

        assertThat(first.expect(200).header("ETag")).isPresent().isNotEqualTo(Optional.of(etag));
        assertProblem(stale, 412, "STALE_VERSION");
        assertNamesField(sale.edit(Map.of("title", "Whole form", "stock", 2)), "stock");
        promptly()
                .untilAsserted(
                        () -> assertThat(client.sale(sale.id()).text("title")).isEqualTo("First"));
        assertThat(sale.buyTheRest()).isEqualTo(1);
    }

    @Test
    void ofEditsThatRaceWithOneEtagOneWins() {
        Sale sale = saleOf(1);
        Request edit = Request.patch(sale.route(""))
                .header("If-Match", operator.sale(sale.id()).header("ETag").orElseThrow());

        List<Reply> replies =
                atOnce(List.of("a", "b", "c", "d"), title -> operator.send(edit.json(Map.of("title", title))));

        assertThat(replies).extracting(Reply::status).containsExactlyInAnyOrder(200, 412, 412, 412);
    }

    @Test
    void aNewPriceLeavesExistingOrdersAlone() {
        Sale sale = saleOf(2);
        String before = sale.order(newBuyer());

        sale.edit(Map.of("price", 500)).expect(200);

        assertThat(operator.order(sale.order(newBuyer())).number("amount")).isEqualTo(500);
        assertThat(payments.report(Payment.of(before, NewSale.PRICE)).text("outcome"))
                .isEqualTo("PAID");
    }

    @Test
    void aNullTakesAFieldBackToItsDefault() {
        Sale sale = open(NewSale.withStock(1).with("subtitle", "Blue").maxQuantity(3));

        Reply edited = operator.send(Request.patch(sale.route("")).body("{\"subtitle\": null, \"maxQuantity\": null}"));

        assertThat(edited.expect(200).text("subtitle")).isEmpty();
        assertThat(edited.number("maxQuantity")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({
        "productId, '\"other\"'",
        "currency, '\"USD\"'",
        "kind, '\"VOUCHER\"'",
        "onePerBuyer, false",
        "buckets, 3",
        "endsAt, '\"2001-01-01T00:00:00Z\"'",
        "title, null",
        "titel, '\"Phone\"'"
    })
    void anEditThatCannotBeMadeNamesItsFieldAndChangesNothing(String field, String value) {
        Sale sale = saleOf(1);

        assertNamesField(
                operator.send(Request.patch(sale.route("")).body("{\"price\": 1, \"%s\": %s}".formatted(field, value))),
                field);

        assertThat(operator.sale(sale.id()).number("price")).isEqualTo(NewSale.PRICE);
    }

    @Test
    void noEditReopensAnEndedSale() {
        Sale sale = open(NewSale.ofVouchers(1));
        sale.edit(Map.of("validUntil", Instant.now().minusSeconds(1).toString()))
                .expect(200);
        String later = Instant.now().plus(Duration.ofDays(1)).toString();

        assertProblem(sale.edit(Map.of("endsAt", later)), 409, "WRONG_STATE");
        assertThat(sale.edit(Map.of("validUntil", later)).expect(200).text("state"))
                .isEqualTo("ENDED");

        assertProblem(sale.claim(newBuyer()), 409, "ENDED");
    }

    @Test
    void creationsThatShareAKeyMakeOneSale() {
        NewSale terms = NewSale.withStock(1);
        Request create =
                Request.post("/admin/sales").idempotencyKey(UUID.randomUUID().toString());

        List<String> ids = atOnce(
                List.of(1, 2, 3, 4),
                retry -> answered(() -> operator.send(create.json(terms.fields())))
                        .expect(201)
                        .text("id"));

        assertThat(ids).containsOnly(ids.getFirst());
        assertNamesField(operator.send(create.json(terms.with("price", 1).fields())), "Idempotency-Key");
    }
}
