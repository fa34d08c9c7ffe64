package dev.seckill.system.api;

import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.system.support.AbstractSingleInstanceTest;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.BuyersApi;
import org.openapitools.client.api.SalesApi;
import org.openapitools.client.model.Claim;
import org.openapitools.client.model.Event;
import org.openapitools.client.model.NewSale;
import org.openapitools.client.model.Order;
import org.openapitools.client.model.OrderEvent;
import org.openapitools.client.model.Sale;
import org.openapitools.client.model.SalePatch;

/** Uses the client that the build generates from the checked-in OpenAPI document. */
class GeneratedClientTest extends AbstractSingleInstanceTest {
    @Test
    void aPatchOfTheTitleChangesNothingElseAndABuyerOrders() throws ApiException, IOException {
        var sales = new SalesApi(signedInAs(operator.token()));
        var buyers = new BuyersApi(signedInAs(newBuyer().token()));
        Sale draft = sales.createSale(
                new NewSale()
                        .productId("generated")
                        .title("Phone")
                        .price(500L)
                        .currency("CNY")
                        .stock(3)
                        .maxQuantity(2)
                        .paymentWindowSeconds(600)
                        .draft(true)
                        .startsAt(OffsetDateTime.parse("2020-01-01T00:00:00Z"))
                        .endsAt(OffsetDateTime.parse("2041-01-01T00:00:00Z")),
                null,
                false);

        Sale edited = sales.editSale(draft.getId(), new SalePatch().title("Phone 2"), null, false);

        assertThat(edited)
                .usingRecursiveComparison()
                .ignoringFields("title", "version")
                .isEqualTo(draft);
        sales.publishSale(draft.getId(), false);
        eventually().until(() -> client.sale(draft.getId()).status() == 200);
        String orderId = buyers.claim(
                        draft.getId(), null, false, new Claim().quantity(2).maxPrice(500L))
                .getOrderId();
        Order order = buyers.getMyOrder(orderId, "wait=10", false);
        assertThat(List.of(order.getTitle(), order.getAmount(), order.getStatus()))
                .containsExactly("Phone 2", 1_000L, Order.StatusEnum.PENDING_PAYMENT);

        buyers.cancelMyOrder(orderId, false);
        String event = eventually()
                .until(() -> EVENT_RECEIVER.eventsOf(draft.getId()), events -> !events.isEmpty())
                .getFirst()
                .toString();
        assertThat(new ApiClient()
                        .getObjectMapper()
                        .readValue(event, Event.class)
                        .getActualInstance())
                .isInstanceOf(OrderEvent.class);
    }

    private ApiClient signedInAs(String token) {
        var api = new ApiClient();
        api.updateBaseUri(stack.url() + "/api/v1");
        return api.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    }
}
