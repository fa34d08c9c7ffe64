package dev.seckill.system.shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CorsTest extends AbstractSingleInstanceTest {
    private static final String ALLOWED = "Access-Control-Allow-Origin";
    private static final String STRANGER = "https://other.example.com";

    @Test
    void onlyAListedOriginPassesThePreflight() {
        Request preflight = Request.raw("OPTIONS", "/api/v1/orders").header("Access-Control-Request-Method", "GET");

        Reply listed = client.send(preflight.header("Origin", SHOP_ORIGIN)).expect(204);

        assertThat(listed.header(ALLOWED)).hasValue(SHOP_ORIGIN);
        assertThat(listed.header("Access-Control-Allow-Headers").orElseThrow())
                .contains("Authorization", "Idempotency-Key", "Prefer");
        assertThat(client.send(preflight.header("Origin", STRANGER)).expect(403).header(ALLOWED))
                .isEmpty();
    }

    @Test
    void theShopsPagesCanReadEveryKindOfReplyAndOthersNone() {
        Sale sale = saleOf(2);
        List<Request> requests = List.of(
                Request.get("/sales/" + sale.id()),
                sale.claimRequest(),
                Request.post("/sales/none/claims"),
                Request.get("/orders"),
                Request.get("/orders/none"),
                Request.get("/admin/health"));

        for (Request request : requests) {
            Reply own = newBuyer().send(request.header("Origin", SHOP_ORIGIN));
            assertThat(own.headers())
                    .as("%s", request)
                    .filteredOn(header -> header.getKey().equalsIgnoreCase(ALLOWED))
                    .extracting(Map.Entry::getValue)
                    .containsExactly(SHOP_ORIGIN);
            assertThat(own.header("Access-Control-Expose-Headers").orElseThrow())
                    .contains("Retry-After", "Location");
            assertThat(newBuyer().send(request.header("Origin", STRANGER)).header(ALLOWED))
                    .as("%s", request)
                    .isEmpty();
        }
    }
}
