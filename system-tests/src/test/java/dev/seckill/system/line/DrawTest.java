package dev.seckill.system.line;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.promptly;
import static dev.seckill.system.support.Traffic.answered;
import static dev.seckill.system.support.Traffic.atOnce;
import static dev.seckill.system.support.Traffic.repeatFor;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.audit.draw.LineCheck;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.io.StringReader;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DrawTest extends AbstractSingleInstanceTest {
    @Test
    void theSeedAloneDecidesWhoWinsAndWhoComesNext() throws IOException {
        Sale sale = open(NewSale.drawOf(3));
        String seedHash = client.sale(sale.id()).text("seedHash");
        Map<String, Buyer> entrants = Stream.concat(
                        newBuyers(20).stream(),
                        Stream.of("张三", "007", "'x", "Ab", "ab").map(client::buyer))
                .collect(toMap(Buyer::id, buyer -> buyer));
        atOnce(List.copyOf(entrants.values()), buyer -> sale.enter(buyer, 1).expect(202));
        atOnce(
                Collections.nCopies(30, entrants.get("ab")),
                script -> sale.enter(script, 1).expect(202));
        Buyer late = newBuyer();

        Seed seed = draw(sale);
        sale.enter(late, 1).expect(202);

        assertThat(seed.hash()).isEqualTo(seedHash);
        List<Buyer> order =
                seed.inOrder(entrants.keySet()).stream().map(entrants::get).toList();
        List<String> won = order.stream().limit(3).map(sale::awaitWin).toList();
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(won);
        IntStream.range(3, 25).forEach(place -> sale.awaitPosition(order.get(place), place - 2));
        sale.awaitPosition(late, 23);
        assertThat(sale.enter(order.getFirst(), 1).expect(202).orderId()).isEqualTo(won.getFirst());

        order.getFirst().cancel(won.getFirst()).expect(200);
        sale.awaitWin(order.get(3));
        sale.awaitPosition(late, 22);
        sale.awaitBooks(0, 3, 0);
        assertThat(LineCheck.of(
                        new StringReader(operator.line(sale.id()).expect(200).body()), seed))
                .isEqualTo(new LineCheck.Findings(25, 1, Map.of("WON", 4L, "WAITING", 22L), Map.of(), List.of()));
    }

    @Test
    void nothingGivesTheOrderAwayBeforeTheDraw() {
        Sale sale = open(NewSale.drawOf(1));
        Buyer buyer = newBuyer();
        sale.enter(buyer, 1).expect(202);
        Reply standing =
                promptly().until(() -> buyer.standing(sale.id()), stored -> stored.number("askAgainInSeconds") > 1);
        Reply rehearsal = operator.send(Request.post(sale.route("/rehearsal"))).expect(201);
        String shown = String.join(
                " ",
                client.sale(sale.id()).body(),
                operator.sale(sale.id()).body(),
                operator.send(Request.get("/admin/audit-log")).body(),
                redis.commands().hget("seckill:real:{feed}:entries", "sale:" + sale.id()));

        assertThat(standing.text("position")).isEmpty();
        assertThat(standing.header("Retry-After")).hasValue(standing.text("askAgainInSeconds"));
        assertProblem(operator.line(sale.id()), 409, "WRONG_STATE");
        Seed seed = draw(sale);
        assertThat(shown).contains(seed.hash()).doesNotContain(seed.hex());
        assertThat(rehearsal.text("seedHash")).hasSize(64).isNotEqualTo(seed.hash());
        assertProblem(sale.edit(Map.of("startsAt", Instant.now().plusSeconds(60).toString())), 409, "WRONG_STATE");
    }

    @Test
    void theDrawIsMadeAtItsTimeAndWhatItLeavesCanBeClaimed() {
        Sale sale = open(NewSale.drawOf(3).startsAt(Instant.now().plusSeconds(3)));
        Buyer buyer = newBuyer();
        answered(() -> buyer.send(
                        Request.post("/sales/" + sale.id() + "/entry").json(Map.of("reference", "address-7"))))
                .expect(202);

        assertThat(operator.order(sale.awaitWin(buyer)).text("reference")).isEqualTo("address-7");

        promptly().until(() -> sale.claim(newBuyer()).status() == 202);
        assertThat(sale.buyTheRest()).isEqualTo(1);
    }

    @Test
    void aBuyerWhoIsBannedOrLeavesBeforeTheirTurnIsPassedOver() {
        Sale sale = open(NewSale.drawOf(3));
        List<Buyer> buyers = newBuyers(3);
        buyers.forEach(buyer -> sale.enter(buyer, 1).expect(202));
        operator.banBuyer(buyers.get(0).id()).expect(201);
        buyers.get(1).leave(sale.id()).expect(204);

        draw(sale);

        assertThat(List.of(sale.awaitWin(buyers.get(2)))).isEqualTo(sale.orderIds());
        promptly().until(() -> buyers.get(0).standing(sale.id()).text("status").equals("LOST"));
        assertProblem(buyers.get(1).standing(sale.id()), 404, "NOT_FOUND");
        sale.awaitBooks(2, 1, 0);
    }

    @Test
    void anEntryThatIsTooEarlyTooLateOrOfABadQuantityIsRefused() {
        Sale early = open(NewSale.drawOf(5)
                .with("entriesOpenAt", Instant.now().plusSeconds(600).toString()));
        Sale sale = open(NewSale.drawOf(5).maxQuantity(2));
        Buyer buyer = newBuyer();

        assertProblem(early.enter(buyer, 1), 409, "NOT_STARTED");
        assertProblem(saleOf(1).enter(buyer, 1), 409, "WRONG_STATE");
        assertProblem(sale.claim(buyer), 409, "NOT_STARTED");
        IntStream.of(-1, 0, 3).forEach(quantity -> assertNamesField(sale.enter(buyer, quantity), "quantity"));
        operator.pause(sale.id()).expect(200);
        assertProblem(sale.enter(buyer, 1), 409, "PAUSED");
        operator.end(sale.id()).expect(200);
        sale.awaitState("ENDED");
        assertProblem(sale.enter(buyer, 1), 409, "ENDED");

        assertProblem(buyer.standing(sale.id()), 404, "NOT_FOUND");
        assertNamesField(operator.create(NewSale.drawOf(1).with("onePerBuyer", false)), "onePerBuyer");
        assertNamesField(
                operator.create(NewSale.withStock(1).with("entriesOpenAt", "2020-01-01T00:00:00Z")), "entriesOpenAt");
    }

    @Test
    void entriesMeetTheLayersThatClaimsDo() {
        Sale sale = open(NewSale.drawOf(1));
        Buyer banned = newBuyer();
        operator.banBuyer(banned.id()).expect(201);
        Buyer clicker = newBuyer();

        promptly().until(() -> sale.enter(banned, 1).code().equals("BLACKLISTED"));
        assertProblem(
                repeatFor(Duration.ZERO, "IP_LIMITED", number -> clicker.enter(sale.id(), 1))
                        .first("IP_LIMITED"),
                429,
                "IP_LIMITED");
    }

    @Test
    void repeatsUseUpNoneOfTheRateThatFirstEntriesNeed() {
        Sale sale = open(NewSale.drawOf(1).with("maxClaimsPerSecond", 1).with("burst", 3));
        Buyer script = newBuyer();

        repeatFor(Duration.ZERO, "RATE_LIMITED", number -> sale.enter(script, 1));

        newBuyers(2).forEach(person -> sale.enter(person, 1).expect(202));
    }

    @Test
    void aRehearsalThatIsPurgedAsItIsDrawnCanBeOpenedAgainWithANewSeed() {
        Sale sale = open(NewSale.drawOf(1));
        Set<String> seedHashes = new HashSet<>();

        for (int round = 0; round < 4; round++) {
            seedHashes.add(operator.send(Request.post(sale.route("/rehearsal")))
                    .expect(201)
                    .text("seedHash"));
            operator.send(Request.delete(sale.route("/rehearsal"))).expect(204);
        }

        assertThat(seedHashes).hasSize(4);
    }

    private Seed draw(Sale sale) {
        operator.startNow(sale.id()).expect(200);
        return new Seed(promptly().until(() -> client.sale(sale.id()).text("seed"), seed -> !seed.isEmpty()));
    }
}
