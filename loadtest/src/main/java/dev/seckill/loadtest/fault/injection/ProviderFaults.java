package dev.seckill.loadtest.fault.injection;

import static dev.seckill.launcher.standin.Fault.NO_NOTICES;
import static dev.seckill.launcher.standin.Fault.NO_REPLY;
import static dev.seckill.loadtest.client.ProviderStandIns.PROVIDERS;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.process.Parallel;
import dev.seckill.launcher.standin.Trade;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Buyer;
import dev.seckill.loadtest.client.NewSale;
import dev.seckill.loadtest.client.ProviderStandIns;
import dev.seckill.loadtest.client.Reply;
import dev.seckill.loadtest.client.Request;
import dev.seckill.loadtest.client.SeckillClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Kills the order service while payments are being started, paid, closed and refunded at the stand-ins, in a sale of its own. */
public final class ProviderFaults {

    private static final Duration LIMIT = Duration.ofSeconds(90);
    private static final long PART = 5_000;
    private static final int KILLS_AT_RANDOM = 2;

    private final FaultContext context;
    private final SeckillClient client;
    private final ProviderStandIns standIns;
    private final String saleId;
    private final List<Purchase> purchases = new ArrayList<>();

    /** What a buyer does, and how much of their money the shop must have kept in the end. */
    private enum Plan {
        PAY(NewSale.PRICE),
        PAY_TWICE(NewSale.PRICE),
        REFUND_PART(NewSale.PRICE - PART),
        REFUND_ALL(0),
        CANCEL(0);

        private final long kept;

        Plan(long kept) {
            this.kept = kept;
        }
    }

    private record Purchase(Buyer buyer, String orderId, String provider, Plan plan, Set<String> attemptIds) {}

    private ProviderFaults(FaultContext context) {
        this.context = context;
        this.client = context.operator().client();
        this.standIns = new ProviderStandIns(context.stack(), client);
        this.saleId = context.operator().open(NewSale.withStock(1_000));
    }

    public static InjectedFault killOrderService(FaultContext context) {
        var run = new ProviderFaults(context);
        run.killAfterTheProvidersHaveActed();
        for (int kill = 0; kill < KILLS_AT_RANDOM; kill++) {
            run.killAtRandom();
        }
        if (!Await.until(LIMIT, () -> run.differences().isEmpty())) {
            throw new LauncherException("The ledger and the providers differ: " + run.differences());
        }
        context.operator().end(run.saleId).expect(200);
        return InjectedFault.overNow(
                "order-1 was killed %d times, once with a start and a refund unanswered at each provider; the books of %d purchases equal the statements",
                1 + KILLS_AT_RANDOM, run.purchases.size());
    }

    private void killAfterTheProvidersHaveActed() {
        List<Purchase> refunded = claim(Plan.REFUND_PART);
        List<Purchase> started = claim(Plan.PAY);
        Parallel.forEach(refunded, this::pay);
        PROVIDERS.forEach(provider -> standIns.setFaults(provider, saleId, NO_REPLY, NO_NOTICES));
        killWhile(
                Stream.concat(
                                refunded.stream().<Runnable>map(purchase -> () -> refund(purchase)),
                                started.stream().<Runnable>map(purchase -> () -> pay(purchase)))
                        .toList(),
                () -> {
                    FaultContext.waitUntil(
                            "each provider had acted on a start and a refund",
                            () -> PROVIDERS.stream()
                                    .map(provider -> standIns.trades(provider, saleId))
                                    .allMatch(trades -> trades.size() == 2
                                            && trades.getFirst().refunded() == PART));
                    FaultContext.require(
                            started.stream()
                                    .allMatch(purchase -> purchase.attemptIds().isEmpty()),
                            "a start was answered");
                });
    }

    private void killAtRandom() {
        List<Purchase> all =
                Stream.of(Plan.values()).flatMap(plan -> claim(plan).stream()).toList();
        Duration delay = Duration.ofMillis(context.random().nextInt(100, 1_500));
        killWhile(all.stream().<Runnable>map(purchase -> () -> follow(purchase)).toList(), () -> Await.elapse(delay));
    }

    private void killWhile(List<Runnable> buyers, Runnable awaitTheMoment) {
        Runnable killer = () -> {
            awaitTheMoment.run();
            context.stack().kill("order-1");
            PROVIDERS.forEach(provider -> standIns.setFaults(provider, saleId));
            context.stack().start("order-1");
        };
        Parallel.forEach(Stream.concat(buyers.stream(), Stream.of(killer)).toList(), Runnable::run);
    }

    /** Returns one purchase for each provider, once the ledger has written its order. */
    private List<Purchase> claim(Plan plan) {
        List<Purchase> some = PROVIDERS.stream()
                .map(provider -> {
                    Buyer buyer = client.buyer("payer-" + UUID.randomUUID());
                    String orderId =
                            answered(() -> buyer.fromNewAddress().claim(saleId)).orderId();
                    FaultContext.waitUntil(
                            "the order was written",
                            () -> context.operator().order(orderId).status() == 200);
                    return new Purchase(buyer, orderId, provider, plan, ConcurrentHashMap.<String>newKeySet());
                })
                .toList();
        purchases.addAll(some);
        return some;
    }

    private void follow(Purchase purchase) {
        switch (purchase.plan()) {
            case PAY -> pay(purchase);
            case PAY_TWICE -> {
                // Alipay cannot close a code that has not been scanned, so that one can still be paid after the next.
                String first = start(purchase, "alipay");
                pay(purchase);
                standIns.pay(first);
            }
            case REFUND_PART, REFUND_ALL -> {
                pay(purchase);
                refund(purchase);
            }
            case CANCEL -> {
                String attemptId = start(purchase, purchase.provider());
                answered(() -> purchase.buyer().cancel(purchase.orderId())).expect(200);
                // This is refused if the close was quicker, and must be refunded if it was not.
                standIns.pay(attemptId);
            }
        }
    }

    private String start(Purchase purchase, String provider) {
        String attemptId = answered(() -> purchase.buyer().send(ProviderStandIns.start(purchase.orderId(), provider)))
                .expect(201)
                .text("attemptId");
        purchase.attemptIds().add(attemptId);
        return attemptId;
    }

    private void pay(Purchase purchase) {
        standIns.pay(start(purchase, purchase.provider())).expect(200);
        Await.require(
                LIMIT,
                "the order was paid",
                () -> context.operator()
                        .order(purchase.orderId())
                        .text("status")
                        .equals("PAID"));
    }

    private void refund(Purchase purchase) {
        Request refund = Request.post("/admin/orders/" + purchase.orderId() + "/refund")
                .idempotencyKey("once")
                .json(purchase.plan() == Plan.REFUND_PART ? Map.of("amount", PART) : Map.of());
        answered(() -> context.operator().send(refund)).expect(200);
    }

    private List<String> differences() {
        List<String> found = new ArrayList<>();
        for (Purchase purchase : purchases) {
            long kept = purchase.attemptIds().stream()
                    .map(standIns::trade)
                    .filter(trade -> trade.status() == Trade.Status.PAID)
                    .mapToLong(trade -> trade.terms().amount() - trade.refunded())
                    .sum();
            if (kept != purchase.plan().kept) {
                found.add("the shop has kept %d for order %s, whose plan was %s"
                        .formatted(kept, purchase.orderId(), purchase.plan()));
            }
        }
        Reply books = context.operator()
                .send(Request.get("/admin/sales/" + saleId + "/books"))
                .expect(200);
        if (books.number("received") - books.number("refunded")
                != purchases.stream()
                        .mapToLong(purchase -> purchase.plan().kept)
                        .sum()) {
            found.add("the books are " + books.body());
        }
        if (found.isEmpty()) {
            PROVIDERS.forEach(provider ->
                    standIns.differencesFromStatement(provider, saleId).forEach(row -> found.add(row.toString())));
        }
        return found;
    }

    private static Reply answered(Supplier<Reply> call) {
        return Await.value(
                        LIMIT,
                        () -> Optional.of(call.get()).filter(reply -> reply.status() != 503 && reply.status() != 429))
                .orElseGet(call);
    }
}
