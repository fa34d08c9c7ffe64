package dev.seckill.loadtest.audit;

import static dev.seckill.loadtest.audit.Finding.Kind.DRIFT;
import static dev.seckill.loadtest.audit.Finding.Kind.NOT_CLOSED;
import static dev.seckill.loadtest.audit.Finding.Kind.PHANTOM;
import static dev.seckill.loadtest.audit.Finding.Kind.STRANDED;
import static java.util.stream.Collectors.toSet;

import dev.seckill.loadtest.store.Bucket;
import dev.seckill.loadtest.store.Ledger.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The rules by which Redis must agree with MySQL when the sale is idle. Work in progress breaks them for a moment, so
 * the auditor reports only a violation that lasts.
 */
final class StockRules {

    private final SaleSnapshot view;
    private final List<Finding> findings = new ArrayList<>();

    private StockRules(SaleSnapshot view) {
        this.view = view;
    }

    /** Returns the reasons why the buckets cannot be checked right now, such as a rebuild in progress. */
    static List<Finding> obstacles(SaleSnapshot view) {
        long epoch = view.ledger().counters().epoch();
        List<Integer> open = view.buckets().stream()
                .filter(bucket -> bucket.isOpen() && bucket.epoch() == epoch)
                .map(Bucket::index)
                .toList();
        int wanted = view.sale().buckets();
        return view.sale().hasEnded()
                        || open.equals(IntStream.range(0, wanted).boxed().toList())
                ? List.of()
                : List.of(DRIFT.about(
                        "buckets",
                        1,
                        "The sale has %d buckets, but those open in the ledger's epoch are %s.",
                        wanted,
                        open));
    }

    static List<Finding> check(SaleSnapshot view) {
        var rules = new StockRules(view);
        rules.catalogueAndLedgerHaveOneStock();
        view.buckets().forEach(rules::aBucketFollowsTheSwitch);
        view.liveHolds().forEach(rules::aLiveHoldHasALiveOrder);
        if (!view.sale().hasEnded()) {
            rules.theBucketsShareTheWholeStock();
            view.buckets().forEach(rules::aBucketAccountsForItsShare);
            view.buckets().forEach(rules::sentUnitsArrive);
            rules.aLiveOrderHasALiveHold();
        }
        return rules.findings;
    }

    private void catalogueAndLedgerHaveOneStock() {
        if (view.sale().stock() != view.stock()) {
            findings.add(DRIFT.about(
                    "stock",
                    1,
                    "The stock is %,d in the catalogue and %,d in the ledger.",
                    view.sale().stock(),
                    view.stock()));
        }
    }

    private void aBucketFollowsTheSwitch(Bucket bucket) {
        String wanted = view.sale().switchPosition();
        String found = bucket.fields().getOrDefault("switch", "not set");
        if (view.sale().closed()) {
            findings.add(DRIFT.about(
                    bucket.key(), 1, "The sale is closed, but bucket %d is still in Redis.", bucket.index()));
        } else if (bucket.isOpen() && !found.equals(wanted)) {
            Finding.Kind kind = Set.of("PAUSED", "ENDED").contains(wanted) ? NOT_CLOSED : DRIFT;
            findings.add(kind.about(
                    "switch " + bucket.key(),
                    1,
                    "The sale is %s, but bucket %d is %s.",
                    wanted,
                    bucket.index(),
                    found));
        }
    }

    private void aLiveHoldHasALiveOrder(Bucket.Hold hold) {
        String id = hold.orderId();
        Order order = view.ledger().orders().get(id);
        if (order == null) {
            findings.add(STRANDED.about(
                    "unwritten " + id,
                    hold.quantity(),
                    "Redis holds units for order %s, which has not reached the ledger.",
                    id));
        } else if (!order.isLive() && !view.sale().hasEnded()) {
            findings.add(STRANDED.about(
                    "unreleased " + id,
                    hold.quantity(),
                    "Redis still holds units for order %s, which is %s.",
                    id,
                    order.status()));
        }
    }

    private void aLiveOrderHasALiveHold() {
        Set<Bucket.Hold> holds = view.liveHolds().collect(toSet());
        view.ledger()
                .ordersThat(order -> order.isLive() && !holds.contains(new Bucket.Hold(order.id(), order.quantity())))
                .forEach(order -> findings.add(PHANTOM.about(
                        order.id(),
                        order.quantity(),
                        "Order %s is live, but Redis does not hold its units.",
                        order.id())));
    }

    private void theBucketsShareTheWholeStock() {
        int shares = view.buckets().stream()
                .mapToInt(bucket -> bucket.units("share"))
                .sum();
        expectUnits("The buckets' shares", shares, view.stock());
    }

    private void aBucketAccountsForItsShare(Bucket bucket) {
        int held = bucket.liveHolds().mapToInt(Bucket.Hold::quantity).sum();
        int lent = view.buckets().stream()
                .mapToInt(other -> bucket.sentTo(other) - bucket.receivedFrom(other))
                .sum();
        expectUnits(
                "The available, held and lent units of bucket " + bucket.index(),
                bucket.available() + held + lent,
                bucket.units("share"));
        if (held != bucket.units("taken")) {
            findings.add(DRIFT.about(
                    "taken " + bucket.key(),
                    1,
                    "The holds in bucket %d come to %,d units, but it counts %,d.",
                    bucket.index(),
                    held,
                    bucket.units("taken")));
        }
    }

    /** The finding's subject includes the lower total, so that a transfer that makes progress does not look stuck. */
    private void sentUnitsArrive(Bucket giver) {
        for (Bucket taker : view.buckets()) {
            int sent = giver.sentTo(taker);
            int received = taker.receivedFrom(giver);
            if (sent != received) {
                String subject = "move %d %d %d".formatted(giver.index(), taker.index(), Math.min(sent, received));
                findings.add((sent > received ? STRANDED : PHANTOM)
                        .about(
                                subject,
                                Math.abs(sent - received),
                                "Bucket %d sent %,d units to bucket %d, which received %,d.",
                                giver.index(),
                                sent,
                                taker.index(),
                                received));
            }
        }
    }

    private void expectUnits(String subject, int found, int wanted) {
        if (found != wanted) {
            findings.add((found < wanted ? STRANDED : PHANTOM)
                    .about(subject, Math.abs(found - wanted), "%s come to %,d, not %,d.", subject, found, wanted));
        }
    }
}
