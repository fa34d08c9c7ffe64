package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EarlyAccessTest extends AbstractSingleInstanceTest {

    @Test
    void eachScopeBuysFromItsOwnStartAndStillNeedsTheRequiredScope() {
        Sale sale = open(startingIn(Duration.ofMinutes(30))
                .with("requiredScope", "adult")
                .with(
                        "earlyAccess",
                        List.of(early("vip", Duration.ofMinutes(-1)), early("member", Duration.ofMinutes(10)))));

        assertProblem(sale.claim(buyerWith("adult")), 409, "NOT_STARTED");
        assertProblem(sale.claim(buyerWith("adult", "member")), 409, "NOT_STARTED");
        assertProblem(sale.claim(buyerWith("vip")), 403, "FORBIDDEN");
        sale.order(buyerWith("adult", "member", "vip"));
        assertThat(client.sale(sale.id()).text("state")).isEqualTo("SCHEDULED");

        sale.edit(Map.of("earlyAccess", List.of())).expect(200);
        assertProblem(sale.claim(buyerWith("adult", "vip")), 409, "NOT_STARTED");
    }

    @Test
    void theShopHearsOnceOfAPublishedSaleWhoseFirstStartIsWithinFiveMinutes() {
        Sale later = open(startingIn(Duration.ofMinutes(7)));
        String draft = operator.create(startingIn(Duration.ofMinutes(4)).with("draft", true))
                .expect(201)
                .text("id");
        Sale soon = open(
                startingIn(Duration.ofMinutes(30)).with("earlyAccess", List.of(early("vip", Duration.ofMinutes(4)))));

        JsonNode event = eventually()
                .until(() -> EVENT_RECEIVER.eventsOf(soon.id()), events -> !events.isEmpty())
                .getFirst();
        assertThat(event.path("type").asString()).isEqualTo("sale.starting");
        OpenApiContract.servedBy(client).assertEventIsAsDocumented(event);
        assertThat(EVENT_RECEIVER.eventsOf(draft)).isEmpty();

        soon.edit(Map.of("title", "Renamed")).expect(200);
        operator.send(Request.post("/admin/sales/" + draft + "/publish")).expect(200);

        eventually().until(() -> !EVENT_RECEIVER.eventsOf(draft).isEmpty());
        assertThat(EVENT_RECEIVER.eventsOf(soon.id())).hasSize(1);
        assertThat(EVENT_RECEIVER.eventsOf(later.id())).isEmpty();
        List.of(later.id(), draft, soon.id()).forEach(operator::end);
    }

    private static NewSale startingIn(Duration time) {
        return NewSale.withStock(5).startsAt(Instant.now().plus(time));
    }

    private static Map<String, String> early(String scope, Duration fromNow) {
        return Map.of("scope", scope, "startsAt", Instant.now().plus(fromNow).toString());
    }

    private Buyer buyerWith(String... scopes) {
        Buyer buyer = newBuyer();
        return new Buyer(client, buyer.id(), stack.tokens().buyer(buyer.id(), scopes), buyer.address());
    }
}
