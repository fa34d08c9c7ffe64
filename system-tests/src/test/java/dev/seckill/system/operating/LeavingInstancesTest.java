package dev.seckill.system.operating;

import static dev.seckill.system.support.Checks.promptly;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.system.support.AbstractTwoInstanceTest;
import dev.seckill.system.support.BackgroundBuyers;
import dev.seckill.system.support.Sale;
import dev.seckill.system.support.StackClassOrderer;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Comes last on its stack, so that what it stops at the end need not start again. */
@Order(StackClassOrderer.LAST)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LeavingInstancesTest extends AbstractTwoInstanceTest {
    @Test
    @Order(1)
    void instancesThatGetSigtermInMidRushFailNoRequest() {
        Sale sale = saleOf(10_000);
        var crowd = new BackgroundBuyers(sale);

        try (crowd) {
            crowd.awaitMoreOrders();
            stack.stop("seckill-2", "order-2");
            crowd.awaitMoreOrders();
        }

        assertThat(crowd.replies()).filteredOn(reply -> reply.status() > 202).isEmpty();
        int sold = crowd.orderIds().size();
        sale.awaitBooks(10_000 - sold, sold, 0);
    }

    @Test
    @Order(2)
    void theBalancerSkipsDeadInstancesAndUsesThoseThatCameBack() {
        Sale sale = saleOf(10_000);

        stack.kill("seckill-1", "order-1");

        promptly().untilAsserted(() -> {
            for (Buyer buyer : newBuyers(10)) {
                buyer.order(buyer.claim(sale.id()).expect(202).orderId()).expect(200);
            }
        });
        sale.order(newBuyer());
    }
}
