package dev.seckill.system.line;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Payment;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.OpenApiContract;
import dev.seckill.system.support.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WaitlistTest extends AbstractSingleInstanceTest {
    @Test
    void aDraftHasNoLineToLeave() {
        String draft =
                operator.create(waitlistOf(1).with("draft", true)).expect(201).text("id");

        assertProblem(newBuyer().leave(draft), 404, "SALE_NOT_FOUND");
    }

    @Test
    void aFreedUnitGoesToTheHeadWithAFreshWindowAndAnEventHoweverHardOthersClaim() {
        Sale sale = open(waitlistOf(1));
        Buyer holder = newBuyer();
        assertProblem(sale.enter(holder, 1), 409, "WRONG_STATE");
        String first = sale.order(holder);
        List<Buyer> line = lineUp(sale, 1, 1);
        assertProblem(sale.enter(holder, 1), 409, "ALREADY_PURCHASED");
        promptly().untilAsserted(() -> assertProblem(sale.claim(newBuyer()), 409, "ENTRY_REQUIRED"));

        Instant freed = Instant.now();
        holder.cancel(first).expect(200);
        promptly().pollInterval(Duration.ofMillis(5)).until(() -> {
            sale.claim(newBuyer()).expect(409);
            // The operator's list, because the head may not ask this often.
            return sale.orderIds().size() == 2;
        });

        String orderId = sale.awaitWin(line.getFirst());
        String expiresAt = operator.order(orderId).text("expiresAt");
        assertThat(Instant.parse(expiresAt)).isAfter(freed.plusSeconds(1800));
        JsonNode event = eventually()
                .until(
                        () -> EVENT_RECEIVER.eventsOf(sale.id()).stream()
                                .filter(any -> any.path("type").asString().equals("order.won"))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
        assertThat(Stream.of("orderId", "buyerId", "expiresAt")
                        .map(field -> event.path(field).asString()))
                .containsExactly(orderId, line.getFirst().id(), expiresAt);
        OpenApiContract.servedBy(client).assertEventIsAsDocumented(event);
        sale.awaitPosition(line.getLast(), 1);
    }

    @Test
    void aHeadWhoWantsMoreThanIsFreeKeepsTheirPlaceWhileOthersAreServed() {
        Sale sale = open(waitlistOf(2).maxQuantity(2));
        sale.order(newBuyer(), 2);
        List<Buyer> line = lineUp(sale, 2, 1, 1);

        operator.adjustStock(sale.id(), 1, "one").expect(200);
        sale.awaitWin(line.get(1));
        sale.awaitPosition(line.get(0), 1);
        operator.adjustStock(sale.id(), 2, "two").expect(200);

        assertThat(operator.order(sale.awaitWin(line.get(0))).number("quantity"))
                .isEqualTo(2);
        sale.awaitPosition(line.get(2), 1);
        sale.awaitBooks(0, 5, 0);
    }

    @Test
    void aUnitThatIsTooLittleForAllWhoWaitGoesToTheNextWhoJoins() {
        Sale sale = open(waitlistOf(2).maxQuantity(2));
        Buyer holder = newBuyer();
        String orderId = sale.order(holder);
        sale.order(newBuyer());
        lineUp(sale, 2);
        sale.awaitState("SOLD_OUT");
        holder.cancel(orderId).expect(200);
        sale.awaitRemaining(1);

        assertProblem(sale.claim(holder), 409, "ENTRY_REQUIRED");
        sale.enter(holder, 1).expect(202);

        assertThat(sale.awaitWin(holder)).isNotEqualTo(orderId);
    }

    @Test
    void whoLeavesLosesTheirPlaceAndWhenAllHaveLeftAnyoneCanClaim() {
        Sale sale = open(waitlistOf(1));
        Buyer holder = newBuyer();
        String orderId = sale.order(holder);
        List<Buyer> line = lineUp(sale, 1, 1);

        line.getFirst().leave(sale.id()).expect(204);
        assertProblem(line.getFirst().standing(sale.id()), 404, "NOT_FOUND");
        sale.enter(line.getFirst(), 1).expect(202);
        sale.awaitPosition(line.getLast(), 1);
        sale.awaitPosition(line.getFirst(), 2);
        assertProblem(holder.leave(sale.id()), 409, "WRONG_STATE");

        line.forEach(buyer -> buyer.leave(sale.id()).expect(204));
        holder.cancel(orderId).expect(200);
        promptly().until(() -> sale.claim(newBuyer()).status() == 202);
        sale.awaitBooks(0, 1, 0);
    }

    @Test
    void thoseWhoWaitReadLostOnceNoUnitCanComeBack() {
        Sale sale = open(waitlistOf(2).maxQuantity(2));
        List<String> orderIds = newBuyers(2).stream().map(sale::order).toList();
        List<Buyer> line = lineUp(sale, 2, 1);
        Supplier<Stream<String>> statuses =
                () -> line.stream().map(buyer -> buyer.standing(sale.id()).text("status"));

        payments.report(Payment.of(orderIds.get(0), NewSale.PRICE)).expect(200);
        promptly().untilAsserted(() -> assertThat(statuses.get()).containsExactly("LOST", "WAITING"));
        payments.report(Payment.of(orderIds.get(1), NewSale.PRICE)).expect(200);
        promptly().untilAsserted(() -> assertThat(statuses.get()).containsExactly("LOST", "LOST"));
    }

    @Test
    void aPausedLineStandsStillAndAnEndedOneHasLost() {
        Sale sale = open(waitlistOf(1));
        Buyer holder = newBuyer();
        String orderId = sale.order(holder);
        List<Buyer> line = lineUp(sale, 1, 1);

        operator.pause(sale.id()).expect(200);
        holder.cancel(orderId).expect(200);
        sale.awaitBooks(1, 0, 0);
        answered(() -> operator.rebuild(sale.id())).expect(200);
        sale.awaitPosition(line.getFirst(), 1);
        operator.resume(sale.id()).expect(200);
        sale.awaitWin(line.getFirst());

        operator.end(sale.id()).expect(200);
        promptly().until(() -> line.getLast().standing(sale.id()).text("status").equals("LOST"));
    }

    @Test
    void aUnitPassesDownTheLineAsOrdersLapseAndEachGetsItOnce() {
        Sale sale = open(NewSale.withStock(1));
        Buyer holder = newBuyer();
        String orderId = sale.order(holder);
        sale.edit(Map.of("waitlist", true, "paymentWindowSeconds", 1, "paymentGraceSeconds", 0))
                .expect(200);
        promptly().until(() -> client.sale(sale.id()).text("waitlist").equals("true"));
        List<Buyer> line = lineUp(sale, 1, 1, 1);
        assertNamesField(sale.edit(Map.of("waitlist", false)), "waitlist");

        holder.cancel(orderId).expect(200);
        sale.awaitStatus(sale.awaitWin(line.getLast()), "EXPIRED");

        sale.awaitBooks(1, 0, 0);
        assertThat(operator.orders(sale.id()).stream()
                        .skip(1)
                        .map(order -> order.path("buyerId").asString()))
                .containsExactlyElementsOf(line.stream().map(Buyer::id).toList());
    }

    private static NewSale waitlistOf(int stock) {
        return NewSale.withStock(stock).with("waitlist", true);
    }

    /** New buyers who want these quantities, in this order. */
    private List<Buyer> lineUp(Sale sale, int... quantities) {
        List<Buyer> line = newBuyers(quantities.length);
        for (int i = 0; i < quantities.length; i++) {
            sale.enter(line.get(i), quantities[i]).expect(202);
            sale.awaitPosition(line.get(i), i + 1);
        }
        return line;
    }
}
