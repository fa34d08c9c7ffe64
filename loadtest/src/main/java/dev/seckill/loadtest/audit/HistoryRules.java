package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.DRIFT;
import static dev.seckill.loadtest.audit.Finding.Kind.LOST_CLAIM;
import static dev.seckill.loadtest.audit.Finding.Kind.LOST_ORDER;
import static dev.seckill.loadtest.audit.Finding.Kind.MONEY;
import static dev.seckill.loadtest.audit.Finding.Kind.NOT_CLOSED;
import static dev.seckill.loadtest.audit.Finding.Kind.SECOND_ORDER;
import static dev.seckill.loadtest.audit.Finding.Kind.WRONG_REPLY;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import dev.seckill.loadtest.client.Call;
import dev.seckill.loadtest.client.Call.Action;
import dev.seckill.loadtest.store.Ledger;
import dev.seckill.loadtest.store.Ledger.Order;
import dev.seckill.loadtest.store.Ledger.Receipt;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks what a sale's clients were told against its ledger, once they have all finished and the queue is empty. */
public final class HistoryRules {

    /** A gateway may take this long to hear of an order that another gateway granted. */
    private static final Duration GATEWAY_LAG = Duration.ofSeconds(2);

    private final List<Call> calls;
    private final Ledger ledger;
    private final Map<String, List<Call>> claimsByBuyer;
    private final List<Finding> findings = new ArrayList<>();

    private HistoryRules(List<Call> calls, Ledger ledger) {
        this.calls = calls;
        this.ledger = ledger;
        this.claimsByBuyer = calls(Action.CLAIM).collect(groupingBy(Call::buyerId));
    }

    /** Checks the calls, which must be all that were made to the sale, in the order of their replies. */
    public static List<Finding> check(List<Call> calls, int initialStock, Ledger ledger) {
        var rules = new HistoryRules(calls, ledger);
        rules.theStockIsWhatTheOperatorSet(initialStock);
        rules.aPromisedOrderIsWritten();
        rules.aRefusedBuyerHasNoOrder();
        rules.claimsByBuyer.values().forEach(rules::aRepeatGetsTheFirstOrderBack);
        calls.stream()
                .filter(call -> call.is(Action.READ) || call.is(Action.CANCEL))
                .forEach(rules::anOrderStaysAsItWasShown);
        calls.stream()
                .filter(call -> call.is(Action.PAUSE) || call.is(Action.END))
                .forEach(rules::closedMeansClosed);
        rules.eachPaymentIsRecordedOnce();
        calls.forEach(rules::aFailureIsAPlainRefusal);
        return rules.findings;
    }

    private void theStockIsWhatTheOperatorSet(int initialStock) {
        int stock = initialStock
                + calls(Action.ADJUST)
                        .filter(call -> call.status() == 200)
                        .map(Call::intent)
                        .distinct()
                        .mapToInt(Call.Intent::quantity)
                        .sum();
        if (stock != ledger.counters().stock()) {
            findings.add(DRIFT.about(
                    "stock",
                    1,
                    "The operator made the stock %,d, but the ledger has %,d.",
                    stock,
                    ledger.counters().stock()));
        }
    }

    private void aPromisedOrderIsWritten() {
        calls.stream()
                .filter(Call::namesAnOrder)
                .collect(groupingBy(Call::orderId))
                .forEach((id, claims) -> {
                    Order order = ledger.orders().get(id);
                    if (order == null || order.isRejected()) {
                        findings.add(LOST_CLAIM.about(
                                id,
                                1,
                                "Buyer %s was given order %s, which is %s.",
                                claims.getFirst().buyerId(),
                                id,
                                order == null ? "not in the ledger" : "REJECTED"));
                    } else if (!claims.stream().allMatch(claim -> asksFor(claim, order))) {
                        findings.add(WRONG_REPLY.about(
                                id, 1, "Order %s is for another buyer or quantity than was claimed.", id));
                    } else if (claims.stream().filter(Call::accepted).count() > 1) {
                        findings.add(WRONG_REPLY.about(id, 1, "Several claims were accepted as order %s.", id));
                    }
                });
    }

    private static boolean asksFor(Call claim, Order order) {
        return claim.buyerId().equals(order.buyerId())
                && (!claim.accepted() || claim.intent().quantity() == order.quantity());
    }

    private void aRefusedBuyerHasNoOrder() {
        ledger.orders().values().stream()
                .collect(groupingBy(Order::buyerId, counting()))
                .forEach((buyer, orders) -> {
                    long chances = claimsByBuyer.getOrDefault(buyer, List.of()).stream()
                            .filter(claim -> claim.accepted() || claim.inDoubt())
                            .count();
                    if (orders > chances) {
                        findings.add(WRONG_REPLY.about(
                                buyer,
                                1,
                                "Buyer %s has %d orders from %d claims that were not refused.",
                                buyer,
                                orders,
                                chances));
                    }
                });
    }

    private void aRepeatGetsTheFirstOrderBack(List<Call> claimsOfOneBuyer) {
        for (Call first : claimsOfOneBuyer.stream().filter(Call::accepted).toList()) {
            ledger.order(first.orderId())
                    .filter(order -> !order.isRejected())
                    .ifPresent(order -> claimsOfOneBuyer.stream()
                            .filter(repeat -> repeat.sentAt().isAfter(first.answeredAt())
                                    && wasLiveAt(order, repeat.answeredAt()))
                            .filter(repeat -> overlooks(repeat, first))
                            .forEach(repeat -> findings.add(SECOND_ORDER.about(
                                    order.id(),
                                    1,
                                    "Buyer %s had live order %s, and a repeat was told %d %s %s.",
                                    order.buyerId(),
                                    order.id(),
                                    repeat.status(),
                                    repeat.answer(),
                                    repeat.orderId()))));
        }
    }

    /** Returns whether the repeat ignored the first order. A second order that was lost is reported elsewhere. */
    private boolean overlooks(Call repeat, Call first) {
        if (repeat.namesAnOrder()) {
            return !repeat.orderId().equals(first.orderId())
                    && ledger.order(repeat.orderId())
                            .filter(order -> !order.isRejected())
                            .isPresent();
        }
        return repeat.answer().equals("SOLD_OUT")
                && repeat.sentAt().isAfter(first.answeredAt().plus(GATEWAY_LAG));
    }

    private static boolean wasLiveAt(Order order, Instant time) {
        Instant freedAt = order.freedAt();
        return !order.createdAt().isAfter(time) && (freedAt == null || freedAt.isAfter(time));
    }

    private void anOrderStaysAsItWasShown(Call call) {
        String id = call.intent().subject();
        String status = ledger.order(id).map(Order::status).orElse("");
        boolean shownWritten = call.status() == 200 && !call.answer().equals("QUEUED");
        if (shownWritten && status.isEmpty()) {
            findings.add(
                    LOST_ORDER.about(id, 1, "Order %s was shown as %s, and is not in the ledger.", id, call.answer()));
        } else if (shownWritten
                && !call.answer().equals("PENDING_PAYMENT")
                && !call.answer().equals(status)) {
            findings.add(WRONG_REPLY.about(id, 1, "Order %s was shown as %s, and is %s.", id, call.answer(), status));
        } else if (call.status() == 404 && !status.isEmpty() && !status.equals("REJECTED")) {
            findings.add(LOST_CLAIM.about(
                    "unseen " + id, 0, "Order %s was not found for a time after its claim was accepted.", id));
        }
    }

    private void closedMeansClosed(Call closing) {
        if (closing.status() != 200) {
            return;
        }
        Instant reopened = calls(Action.RESUME)
                .map(Call::sentAt)
                .filter(time -> closing.is(Action.PAUSE) && time.isAfter(closing.answeredAt()))
                .findFirst()
                .orElse(Instant.MAX);
        calls(Action.CLAIM)
                .filter(claim -> claim.accepted()
                        && claim.sentAt().isAfter(closing.answeredAt())
                        && claim.answeredAt().isBefore(reopened))
                .forEach(claim -> findings.add(NOT_CLOSED.about(
                        claim.orderId(),
                        1,
                        "Order %s was granted after the %s call had returned.",
                        claim.orderId(),
                        closing.intent().action())));
    }

    private void eachPaymentIsRecordedOnce() {
        Map<String, List<Call>> notices =
                calls(Action.PAY).collect(groupingBy(call -> call.intent().subject()));
        Map<String, List<String>> outcomes = ledger.receipts().stream()
                .collect(groupingBy(Receipt::paymentId, mapping(Receipt::outcome, Collectors.toList())));
        notices.forEach((id, sent) -> {
            List<String> recorded = outcomes.getOrDefault(id, List.of());
            List<String> told = sent.stream()
                    .filter(call -> call.status() == 200 && !call.answer().equals("DUPLICATE"))
                    .map(Call::answer)
                    .toList();
            // The only reply that was not DUPLICATE may never have reached the client. A payment that came before its
            // order is
            // applied to it later, which changes the recorded outcome.
            boolean asTold = told.equals(recorded)
                    || told.equals(List.of("UNMATCHED"))
                    || (told.isEmpty() && sent.stream().anyMatch(Call::inDoubt));
            if (recorded.size() != 1 || !asTold) {
                findings.add(
                        MONEY.about(id, 1, "Payment %s was answered %s, and is recorded as %s.", id, told, recorded));
            }
        });
        outcomes.keySet().stream()
                .filter(id -> !notices.containsKey(id))
                .forEach(id -> findings.add(MONEY.about(id, 1, "Payment %s is recorded, but nobody made it.", id)));
    }

    private void aFailureIsAPlainRefusal(Call call) {
        boolean expected = switch (call.status()) {
            case 0, 200, 202, 409, 429, 503 -> true;
            case 403 -> call.answer().equals("BLACKLISTED");
            case 404 -> call.answer().equals("ORDER_NOT_FOUND");
            default -> false;
        };
        if (!expected) {
            findings.add(WRONG_REPLY.about(
                    call.sentAt().toString(),
                    1,
                    "A %s call at %s was answered %d %s.",
                    call.intent().action(),
                    call.sentAt(),
                    call.status(),
                    call.answer()));
        }
    }

    private Stream<Call> calls(Action action) {
        return calls.stream().filter(call -> call.is(action));
    }
}
