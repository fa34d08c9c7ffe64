package dev.seckill.system.admission;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.RawConnection;
import dev.seckill.system.support.Sale;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Refusals take a short cut through the gateway, and other replies do not. One connection must not mix them up. */
class OneConnectionTest extends AbstractSingleInstanceTest {
    private static final String BODY = "{\"quantity\":1}";
    private static final String WITH_BODY = "Content-Length: " + BODY.length() + "\r\n\r\n" + BODY;
    private static final String TIME = "GET /api/v1/time HTTP/1.1\r\nHost: shop\r\n\r\n";

    @Test
    void requestsSentWithoutWaitingAreAnsweredInTheirOrder() {
        Sale sale = saleOf(5);
        String refused = claim("none", newBuyer()) + WITH_BODY;
        try (var connection = new RawConnection(stack, "gateway-1")) {
            connection.send(refused + refused + claim(sale.id(), newBuyer()) + WITH_BODY + refused + TIME + refused);

            assertThat(statuses(connection, 6)).containsExactly(404, 404, 202, 404, 200, 404);
            connection.send(refused);
            assertThat(statuses(connection, 1)).containsExactly(404);
        }
    }

    @Test
    void aRefusedClaimsBodyIsNotTakenForARequestEvenIfItComesLate() {
        try (var connection = new RawConnection(stack, "gateway-1")) {
            connection.send(claim("none", newBuyer()) + "Content-Length: " + TIME.length() + "\r\n\r\n");
            assertThat(statuses(connection, 1)).containsExactly(404);

            connection.send(TIME + claim("none", newBuyer()) + "\r\n");
            assertThat(statuses(connection, 1)).containsExactly(404);
        }
    }

    @Test
    void buyersWhoShareAProxysConnectionEachGetTheirOwnOrder() {
        Sale sale = saleOf(5);
        List<Buyer> buyers = newBuyers(3);
        String chunked = "Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n".formatted(BODY.length(), BODY);
        try (var connection = new RawConnection(stack, "gateway-1")) {
            connection.send(claim(sale.id(), newBuyer()) + "Content-Length: 1\r\n\r\n{");
            assertThat(statuses(connection, 1)).containsExactly(400);

            connection.send(claim(sale.id(), buyers.get(0)) + chunked + claim(sale.id(), buyers.get(1)) + "\r\n");
            assertThat(statuses(connection, 2)).containsExactly(202, 202);
            connection.send(claim(sale.id(), buyers.get(2)) + WITH_BODY);
            assertThat(statuses(connection, 1)).containsExactly(202);
        }
        sale.awaitBooks(2, 3, 0);
        assertThat(operator.orders(sale.id()))
                .extracting(order -> order.path("buyerId").asString())
                .containsExactlyInAnyOrderElementsOf(
                        buyers.stream().map(Buyer::id).toList());
    }

    /** Up to the headers of its body. */
    private static String claim(String saleId, Buyer buyer) {
        return "POST /api/v1/sales/%s/claims HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer %s\r\nX-Forwarded-For: %s\r\n"
                .formatted(saleId, buyer.token(), buyer.address());
    }

    private static List<Integer> statuses(RawConnection connection, int replies) {
        return Stream.generate(connection::read)
                .limit(replies)
                .map(Reply::status)
                .toList();
    }
}
