package dev.seckill.system.buying;

import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.RawConnections.burst;
import static dev.seckill.system.support.Traffic.onThreads;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Requests;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StatementLog;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ManySalesTest extends AbstractSingleInstanceTest {
    private static final int SALES = 16;
    private static final int STOCK = 10;
    private static final int BUYERS_EACH = 12;

    private record Claim(Sale sale, Buyer buyer) {}

    @Test
    void claimsOfManySalesShareTransactionsAndEachSaleSellsItsOwnStockToItsOwnBuyers() throws SQLException {
        List<Sale> sales = onThreads(4, nCopies(SALES, STOCK), this::saleOf);
        List<Claim> claims = newBuyers(BUYERS_EACH).stream()
                .flatMap(buyer -> sales.stream().map(sale -> new Claim(sale, buyer.fromNewAddress())))
                .toList();
        List<Request> requests = claims.stream()
                .map(claim -> Requests.by(claim.buyer(), claim.sale().claimRequest()))
                .toList();
        List<Reply> replies = new ArrayList<>();

        StatementLog log = StatementLog.during(stack, () -> {
            replies.addAll(burst(stack, requests));
            sales.forEach(sale -> sale.awaitBooks(0, STOCK, 0));
        });

        assertThat(replies).filteredOn(reply -> reply.status() == 202).hasSize(SALES * STOCK);
        for (int number = 0; number < claims.size(); number++) {
            Claim claim = claims.get(number);
            Reply reply = replies.get(number);
            if (reply.status() == 202) {
                Reply order = operator.order(reply.orderId());
                assertThat(List.of(order.text("saleId"), order.text("buyerId")))
                        .containsExactly(claim.sale().id(), claim.buyer().id());
            } else {
                assertProblem(reply, 409, "SOLD_OUT");
            }
        }
        assertThat(log.insertsByTransaction())
                .map(inserts -> sales.stream()
                        .filter(sale -> inserts.contains(sale.id()))
                        .count())
                .as("the sales in each transaction")
                .anyMatch(count -> count > 1);
        sales.forEach(sale -> operator.end(sale.id()).expect(200));
    }
}
