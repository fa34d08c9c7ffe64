package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.LOST_EVENT;
import static dev.seckill.loadtest.audit.Finding.Kind.WRONG_REPLY;
import static java.util.stream.Collectors.toSet;

import dev.seckill.loadtest.store.Ledger;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Compares the events that the shop's URL accepted with the ledger of a sale in which no order is refunded or redeemed. */
public final class EventRules {
    private static final Set<String> STATUSES_WITH_EVENT = Set.of("PAID", "CANCELLED", "EXPIRED");

    /** What an event says, without the fields that the ledger cannot confirm. Only a refund has a payment id. */
    private record Fact(String type, String orderId, String paymentId, long amount) {
        @Override
        public String toString() {
            return "%s of order %s for %s".formatted(type, orderId, amount);
        }
    }

    private EventRules() {}

    /** The bodies may repeat, and may include events of other sales. */
    public static List<Finding> check(Collection<String> bodies, String saleId, Ledger ledger) {
        Set<Fact> received = bodies.stream()
                .map(JsonMapper.shared()::readTree)
                .filter(event -> event.path("saleId").asString().equals(saleId) && event.hasNonNull("orderId"))
                .map(EventRules::factOf)
                .collect(toSet());
        Set<Fact> expected = factsOf(ledger);
        return Stream.concat(
                        expected.stream()
                                .filter(fact -> !received.contains(fact))
                                .map(fact -> LOST_EVENT.about(fact.toString(), 1, "The shop never got %s.", fact)),
                        received.stream()
                                .filter(fact -> !expected.contains(fact))
                                .map(fact -> WRONG_REPLY.about(
                                        fact.toString(),
                                        1,
                                        "The shop got %s, which the ledger does not bear out.",
                                        fact)))
                .toList();
    }

    private static Fact factOf(JsonNode event) {
        return new Fact(
                event.path("type").asString(),
                event.path("orderId").asString(),
                event.path("paymentId").asString(""),
                event.path("amount").asLong());
    }

    private static Set<Fact> factsOf(Ledger ledger) {
        Set<Fact> facts = new HashSet<>();
        ledger.ordersThat(order -> STATUSES_WITH_EVENT.contains(order.status()))
                .forEach(order -> facts.add(
                        new Fact("order." + order.status().toLowerCase(Locale.ROOT), order.id(), "", order.amount())));
        for (Ledger.Receipt receipt : ledger.receipts()) {
            Long refund = receipt.refund();
            if (refund != null) {
                facts.add(new Fact("refund.due", receipt.orderId(), receipt.paymentId(), refund));
            }
        }
        return facts;
    }
}
