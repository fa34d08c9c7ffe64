package dev.seckill.system.admission;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.system.support.OnOneOfEach;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Refusals take a short cut through the gateway, and other replies do not. One connection must not mix them up. */
class OneConnectionTest extends OnOneOfEach {
    private static final String BODY = "{\"quantity\":1}";
    private static final String WITH_BODY = "Content-Length: " + BODY.length() + "\r\n\r\n" + BODY;
    private static final String TIME = "GET /api/v1/time HTTP/1.1\r\nHost: shop\r\n\r\n";

    @Test
    void requestsSentWithoutWaitingAreAnsweredInTheirOrder() throws IOException {
        Sale sale = saleOf(5);
        String refused = claim("none", newBuyer()) + WITH_BODY;
        try (Socket socket = connect()) {
            send(socket, refused + refused + claim(sale.id(), newBuyer()) + WITH_BODY + refused + TIME + refused);

            assertThat(statuses(socket, 6)).containsExactly(404, 404, 202, 404, 200, 404);
            send(socket, refused);
            assertThat(statuses(socket, 1)).containsExactly(404);
        }
    }

    @Test
    void aRefusedClaimsBodyIsNotTakenForARequestEvenIfItComesLate() throws IOException {
        try (Socket socket = connect()) {
            send(socket, claim("none", newBuyer()) + "Content-Length: " + TIME.length() + "\r\n\r\n");
            assertThat(statuses(socket, 1)).containsExactly(404);

            send(socket, TIME + claim("none", newBuyer()) + "\r\n");
            assertThat(statuses(socket, 1)).containsExactly(404);
        }
    }

    @Test
    void buyersWhoShareAProxysConnectionEachGetTheirOwnOrder() throws IOException {
        Sale sale = saleOf(5);
        List<Buyer> buyers = newBuyers(3);
        String chunked = "Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n".formatted(BODY.length(), BODY);
        try (Socket socket = connect()) {
            send(socket, claim(sale.id(), newBuyer()) + "Content-Length: 1\r\n\r\n{");
            assertThat(statuses(socket, 1)).containsExactly(400);

            send(socket, claim(sale.id(), buyers.get(0)) + chunked + claim(sale.id(), buyers.get(1)) + "\r\n");
            assertThat(statuses(socket, 2)).containsExactly(202, 202);
            send(socket, claim(sale.id(), buyers.get(2)) + WITH_BODY);
            assertThat(statuses(socket, 1)).containsExactly(202);
        }
        sale.awaitBooks(2, 3, 0);
        assertThat(operator.orders(sale.id()))
                .extracting(order -> order.path("buyerId").asString())
                .containsExactlyInAnyOrderElementsOf(
                        buyers.stream().map(Buyer::id).toList());
    }

    private Socket connect() throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), stack.port("gateway-1"));
        socket.setSoTimeout(30_000);
        return socket;
    }

    /** Up to the headers of its body. */
    private static String claim(String saleId, Buyer buyer) {
        return "POST /api/v1/sales/%s/claims HTTP/1.1\r\nHost: shop\r\nAuthorization: Bearer %s\r\nX-Forwarded-For: %s\r\n"
                .formatted(saleId, buyer.token(), buyer.address());
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static List<Integer> statuses(Socket socket, int replies) throws IOException {
        InputStream in = socket.getInputStream();
        List<Integer> statuses = new ArrayList<>();
        while (statuses.size() < replies) {
            var head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                int next = in.read();
                assertThat(next).as("a byte after %s", statuses).isNotNegative();
                head.append((char) next);
            }
            statuses.add(Integer.parseInt(head.substring(9, 12)));
            in.skipNBytes(Integer.parseInt(head.toString().replaceAll("(?is).*content-length: (\\d+).*", "$1")));
        }
        return statuses;
    }
}
