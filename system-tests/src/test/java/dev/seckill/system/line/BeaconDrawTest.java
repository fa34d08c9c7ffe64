package dev.seckill.system.line;

import static dev.seckill.system.support.Checks.assertNamesField;
import static dev.seckill.system.support.Checks.assertProblem;
import static dev.seckill.system.support.Checks.eventually;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seckill.loadtest.audit.draw.BeaconRound;
import dev.seckill.loadtest.audit.draw.LineCheck;
import dev.seckill.loadtest.audit.draw.Seed;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.system.support.AbstractSingleInstanceTest;
import dev.seckill.system.support.FakeBeacon;
import dev.seckill.system.support.FakeBeacon.Behaviour;
import dev.seckill.system.support.Sale;
import java.io.IOException;
import java.io.StringReader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BeaconDrawTest extends AbstractSingleInstanceTest {
    @AfterEach
    void restoreTheBeacon() {
        BEACON.behave(Behaviour.HONEST);
    }

    @Test
    void theDrawWaitsForAValidRoundAndThenFollowsIt() throws IOException {
        Sale sale = open(NewSale.drawOf(3).with("beacon", true));
        Map<String, Buyer> entrants = newBuyers(20).stream().collect(toMap(Buyer::id, buyer -> buyer));
        entrants.values().forEach(buyer -> sale.enter(buyer, 1).expect(202));
        BEACON.behave(Behaviour.DOWN);
        long round = operator.startNow(sale.id()).expect(200).number("beaconRound");

        awaitProblem(sale, "UNREACHABLE");
        Buyer late = newBuyer();
        sale.enter(late, 1).expect(202);
        operator.pause(sale.id()).expect(200);
        operator.resume(sale.id()).expect(200);
        BEACON.behave(Behaviour.LYING);
        awaitProblem(sale, "BAD_SIGNATURE");
        assertProblem(operator.line(sale.id()), 409, "WRONG_STATE");
        assertThat(sale.orderIds()).isEmpty();
        BEACON.behave(Behaviour.HONEST);

        Reply drawn = eventually()
                .until(
                        () -> client.sale(sale.id()),
                        shown -> !shown.text("seed").isEmpty());
        assertThat(drawn.text("beaconSignature")).isEqualTo(FakeBeacon.signatureOf(round));
        assertThat(drawn.text("beaconProblem")).isEmpty();
        Seed key = new Seed(drawn.text("seed")).mixedWith(FakeBeacon.signatureOf(round));
        List<Buyer> order =
                key.inOrder(entrants.keySet()).stream().map(entrants::get).toList();
        List<String> won = order.stream().limit(3).map(sale::awaitWin).toList();
        assertThat(sale.orderIds()).containsExactlyInAnyOrderElementsOf(won);
        sale.awaitPosition(order.get(9), 7);
        sale.awaitPosition(late, 18);
        assertThat(LineCheck.of(
                        new StringReader(operator.line(sale.id()).expect(200).body()), key))
                .isEqualTo(new LineCheck.Findings(20, 1, Map.of("WON", 3L, "WAITING", 18L), Map.of(), List.of()));
    }

    @Test
    void theRoundIsShownFromTheStartAndCannotBeOneThatIsKnown() {
        Sale sale = open(NewSale.drawOf(1).with("beacon", true).with("shippingFee", 500));
        Reply rehearsal = operator.send(Request.post(sale.route("/rehearsal"))).expect(201);
        operator.send(Request.delete(sale.route("/rehearsal"))).expect(204);

        for (Reply shown : List.of(client.sale(sale.id()), rehearsal)) {
            Instant close = Instant.parse(shown.text("startsAt"));
            assertThat(new BeaconRound(shown.number("beaconRound")).publishedAt())
                    .isBetween(close.plusSeconds(10), close.plusSeconds(13));
            assertThat(shown.text("beaconSignature")).isEmpty();
            assertThat(shown.body()).containsOnlyOnce("\"beacon\":true").containsOnlyOnce("shippingFee");
        }
        assertNamesField(
                sale.edit(Map.of("startsAt", Instant.now().minusSeconds(9).toString())), "startsAt");
        assertNamesField(sale.edit(Map.of("beacon", false)), "beacon");
        assertNamesField(operator.create(NewSale.withStock(1).with("beacon", true)), "beacon");
    }

    private void awaitProblem(Sale sale, String problem) {
        Reply shown = eventually()
                .until(
                        () -> client.sale(sale.id()),
                        reply -> reply.text("beaconProblem").equals(problem));
        assertThat(shown.text("seed")).isEmpty();
    }
}
