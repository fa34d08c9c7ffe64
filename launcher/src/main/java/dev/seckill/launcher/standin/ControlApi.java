package dev.seckill.launcher.standin;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lets a test, or a developer with curl, act as the buyer, the bank and the provider's dashboard. */
record ControlApi(Map<String, StandIn> standIns, StandIn.Shared shared) {

    /** Starts the key of a refund that the merchant's system did not ask for. */
    static final String DASHBOARD_KEY = "dashboard";

    Answer answer(Call call) {
        String action = call.path().substring("/control/".length());
        Map<String, String> form = call.form();
        StandIn ofProvider = standIns.get(form.getOrDefault("provider", ""));
        if (ofProvider != null) {
            return aboutProvider(action, ofProvider, form);
        }
        return shared.book()
                .find(form.getOrDefault("attemptId", ""))
                .map(trade -> aboutTrade(
                        action,
                        Objects.requireNonNull(standIns.get(trade.terms().provider())),
                        trade,
                        form))
                .orElseGet(() ->
                        refusal(404, "Give a provider, or the attemptId of a payment that has reached its provider."));
    }

    private Answer aboutProvider(String action, StandIn standIn, Map<String, String> form) {
        String match = form.getOrDefault("match", "");
        List<Trade> trades = shared.book()
                .of(standIn.name())
                .filter(trade -> trade.id().contains(match))
                .toList();
        return switch (action) {
            case "faults" -> {
                Set<Fault> faults = Stream.of(form.getOrDefault("faults", "").split(","))
                        .filter(name -> !name.isEmpty())
                        .map(Fault::valueOf)
                        .collect(Collectors.toSet());
                shared.faults().set(standIn.name(), match, faults);
                yield Answer.json(200, faults);
            }
            case "trades" -> Answer.json(200, trades);
            case "statement" ->
                standIn.statement(trades.stream().filter(Trade::isPaid).toList());
            default -> refusal(404, "With a provider, the actions are faults, trades and statement.");
        };
    }

    private Answer aboutTrade(String action, StandIn standIn, Trade trade, Map<String, String> form) {
        return switch (action) {
            case "trade" -> Answer.json(200, trade);
            case "notices" -> Answer.json(200, standIn.noticesOf(trade));
            case "pay" ->
                trade.isPayable()
                        ? Answer.json(200, standIn.pay(trade))
                        : refusal(409, "The trade is paid, closed or past its deadline.");
            case "refund" ->
                standIn.refund(
                                trade,
                                DASHBOARD_KEY + Crypto.randomDigits(12),
                                Long.parseLong(form.getOrDefault(
                                        "amount", Long.toString(trade.terms().amount() - trade.refunded()))))
                        .map(refund -> Answer.json(200, refund))
                        .orElseGet(() -> refusal(409, "The trade is unpaid, or has less than that left."));
            case "settle" ->
                trade.refunds().isEmpty()
                        ? refusal(409, "The trade has no refund.")
                        : Answer.json(
                                200,
                                standIn.settle(
                                        trade,
                                        trade.refunds().getLast(),
                                        Trade.RefundStatus.valueOf(form.getOrDefault("status", "SUCCEEDED"))));
            case "dispute" -> {
                if (!(standIn instanceof StripeStandIn stripe) || !trade.isPaid()) {
                    yield refusal(409, "Only a payment that was made at Stripe can be disputed.");
                }
                stripe.dispute(trade, form.getOrDefault("status", "needs_response"));
                yield Answer.json(200, trade);
            }
            default ->
                refusal(404, "With an attemptId, the actions are trade, notices, pay, refund, settle and dispute.");
        };
    }

    private static Answer refusal(int status, String message) {
        return Answer.json(status, Map.of("error", message));
    }
}
