package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.DRIFT;
import static dev.seckill.loadtest.audit.Finding.Kind.LOST_ORDER;
import static dev.seckill.loadtest.audit.Finding.Kind.MONEY;
import static dev.seckill.loadtest.audit.Finding.Kind.OVERSOLD;
import static dev.seckill.loadtest.audit.Finding.Kind.SECOND_ORDER;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import dev.seckill.loadtest.store.Ledger;
import dev.seckill.loadtest.store.Ledger.Order;
import dev.seckill.loadtest.store.Ledger.Receipt;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The rules that the ledger must satisfy at every instant, so a single snapshot that breaks one proves a bug. */
final class LedgerRules {

    private final Ledger ledger;
    private final List<Finding> findings = new ArrayList<>();

    private LedgerRules(Ledger ledger) {
        this.ledger = ledger;
    }

    static List<Finding> check(Ledger ledger) {
        var rules = new LedgerRules(ledger);
        rules.liveOrdersFitTheStock();
        rules.aBuyerHasOneLiveOrder();
        rules.everyPositionHasItsOrder();
        rules.aSoldOrderWasPaidOnce();
        ledger.receipts().forEach(rules::aPaymentBoughtItsOrderOrIsOwedBack);
        return rules.findings;
    }

    private void liveOrdersFitTheStock() {
        int live = ledger.units(Order::isLive);
        Ledger.Counters counters = ledger.counters();
        if (live > counters.stock()) {
            findings.add(OVERSOLD.about(
                    "stock",
                    live - counters.stock(),
                    "Live orders hold %,d units of a stock of %,d.",
                    live,
                    counters.stock()));
        }
        if (live != counters.allocated()) {
            findings.add(DRIFT.about(
                    "allocated",
                    1,
                    "Live orders hold %,d units, but the ledger counts %,d.",
                    live,
                    counters.allocated()));
        }
    }

    private void aBuyerHasOneLiveOrder() {
        ledger.ordersThat(Order::isLive)
                .collect(groupingBy(
                        order -> order.claimKey().isEmpty()
                                ? order.buyerId()
                                : order.buyerId() + " with key " + order.claimKey(),
                        counting()))
                .forEach((buyer, orders) -> {
                    if (orders > 1) {
                        findings.add(SECOND_ORDER.about(buyer, 1, "Buyer %s has %d live orders.", buyer, orders));
                    }
                });
    }

    private void everyPositionHasItsOrder() {
        long granted = ledger.counters().lastPosition();
        long found = ledger.orders().values().stream()
                .mapToLong(Order::position)
                .filter(position -> position >= 1 && position <= granted)
                .distinct()
                .count();
        if (found < granted) {
            findings.add(LOST_ORDER.about(
                    "positions",
                    (int) (granted - found),
                    "The ledger granted %,d orders and has %,d of them.",
                    granted,
                    found));
        }
    }

    private void aSoldOrderWasPaidOnce() {
        Map<String, List<Long>> paid = ledger.receipts().stream()
                .filter(receipt -> receipt.outcome().equals("PAID"))
                .collect(groupingBy(Receipt::orderId, mapping(Receipt::amount, Collectors.toList())));
        ledger.ordersThat(order -> order.isSold() && order.amount() > 0).forEach(order -> {
            List<Long> amounts = paid.getOrDefault(order.id(), List.of());
            if (!amounts.equals(List.of(order.amount()))) {
                findings.add(MONEY.about(
                        order.id(),
                        1,
                        "Order %s is sold for %d, but its payments are %s.",
                        order.id(),
                        order.amount(),
                        amounts));
            }
        });
    }

    private void aPaymentBoughtItsOrderOrIsOwedBack(Receipt receipt) {
        Long refund = receipt.refund();
        boolean accountedFor = switch (receipt.outcome()) {
            case "PAID" ->
                ledger.order(receipt.orderId())
                        .filter(order -> order.status().startsWith("REFUND")
                                ? refund != null && refund == receipt.amount()
                                : order.isSold() && isNotAllRefunded(receipt, order))
                        .isPresent();
            case "REFUND_DUE" -> refund != null && refund == receipt.amount();
            case "UNMATCHED" -> true;
            default -> false;
        };
        if (!accountedFor) {
            findings.add(MONEY.about(
                    receipt.orderId() + receipt.paymentId(),
                    1,
                    "Payment %s for order %s is recorded as %s, but it bought nothing and is not owed back.",
                    receipt.paymentId(),
                    receipt.orderId(),
                    receipt.outcome()));
        }
    }

    /** A voucher that has been used stays sold even if its provider refunds all of it. */
    private static boolean isNotAllRefunded(Receipt receipt, Order order) {
        Long refund = receipt.refund();
        return refund == null
                || refund < receipt.amount()
                || (refund == receipt.amount() && order.status().equals("REDEEMED"));
    }
}
