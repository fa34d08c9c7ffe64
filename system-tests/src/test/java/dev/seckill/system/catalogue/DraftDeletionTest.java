package dev.seckill.system.catalogue;

import static dev.seckill.system.support.Checks.assertProblem;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.util.List;
import org.junit.jupiter.api.Test;

class DraftDeletionTest extends AbstractSingleInstanceTest {
    @Test
    void aDraftGoesWithItsRehearsal() {
        var sale = new Sale(
                client,
                operator.create(NewSale.withStock(1).with("draft", true))
                        .expect(201)
                        .text("id"));
        operator.send(Request.post(sale.route("/rehearsal"))).expect(201);

        delete(sale).expect(204);

        assertProblem(operator.sale(sale.id()), 404, "SALE_NOT_FOUND");
        assertProblem(client.shadow().operator().sale(sale.id()), 404, "SALE_NOT_FOUND");
        assertThat(operator.list("/admin/sales?q=" + sale.id())).isEmpty();
        assertThat(operator.list("/admin/audit-log?action=sale.delete&target=" + sale.id()))
                .hasSize(1);
    }

    @Test
    void aSaleThatIsPublishedOrHasAnOrderOrAnEntryStays() {
        Sale ordered = saleOf(1);
        Sale entered = open(NewSale.drawOf(1));
        assertProblem(delete(ordered), 409, "WRONG_STATE");
        ordered.claim(newBuyer()).expect(202);
        entered.enter(newBuyer(), 1).expect(202);

        for (Sale sale : List.of(ordered, entered)) {
            operator.send(Request.post(sale.route("/unpublish"))).expect(200);
            assertProblem(delete(sale), 409, "WRONG_STATE");
            operator.sale(sale.id()).expect(200);
        }
    }

    private Reply delete(Sale sale) {
        return operator.send(Request.delete(sale.route("")));
    }
}
