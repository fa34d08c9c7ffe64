package dev.seckill.launcher.standin;

import java.math.BigDecimal;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the three providers do alike. The server runs one call at a time, so nothing here needs a lock. */
abstract class StandIn {

    final Shared shared;
    private final String name;
    private final Map<String, List<Supplier<Notice>>> noticesByTrade = new HashMap<>();

    /** What all the stand-ins of one server use. */
    record Shared(
            String url, String gatewayUrl, StandInKeys keys, TradeBook book, Faults faults, NoticeSender sender) {}

    StandIn(String name, Shared shared) {
        this.name = name;
        this.shared = shared;
    }

    /** Returns the merchant's number for the trade that a call is about, or any other id of that trade. */
    abstract String subjectOf(Call call);

    abstract Answer answer(Call call);

    /** Returns the provider's own error for a rate limit, or else for an outage. */
    abstract Answer failure(Call call, boolean isRateLimit);

    abstract Notice paymentNotice(Trade trade);

    abstract Notice refundNotice(Trade trade, Trade.Refund refund);

    /** Returns the statement as the provider offers it for download. */
    abstract Answer statement(List<Trade> paid);

    abstract String newRefundId();

    boolean isAcknowledgement(HttpResponse<String> reply) {
        return reply.statusCode() / 100 == 2;
    }

    /** Says whether the provider sends a notice when a refund has this status. */
    boolean announces(Trade.RefundStatus status) {
        return status != Trade.RefundStatus.PENDING;
    }

    /** Returns the amount as a buyer reads it. */
    String priceOf(Trade trade) {
        return yuan(trade.terms().amount());
    }

    final String name() {
        return name;
    }

    final boolean has(Fault fault, String anyId) {
        return shared.faults().has(fault, name, find(anyId).map(Trade::id).orElse(anyId));
    }

    final Optional<Trade> find(String anyId) {
        return shared.book()
                .find(anyId)
                .filter(trade -> trade.terms().provider().equals(name));
    }

    final String cashierUrl(String tradeId) {
        return shared.url() + "/cashier/" + tradeId;
    }

    final Trade pay(Trade trade) {
        Trade paid = shared.book().save(trade.with(Trade.Status.PAID));
        announce(paid, () -> paymentNotice(paid));
        return paid;
    }

    /** Closes a trade that is open, and returns it as it is afterwards. */
    final Trade close(Trade trade) {
        if (trade.isPayable() && has(Fault.PAID_AT_CLOSE, trade.id())) {
            return pay(trade);
        }
        return trade.status() == Trade.Status.OPEN ? shared.book().save(trade.with(Trade.Status.CLOSED)) : trade;
    }

    /** Returns nothing if the trade is unpaid, or has less than the amount left. */
    final Optional<Trade.Refund> refund(Trade trade, String key, long amount) {
        if (!trade.isPaid() || amount <= 0 || amount > trade.terms().amount() - trade.refunded()) {
            return Optional.empty();
        }
        Trade.RefundStatus status =
                has(Fault.SLOW_REFUNDS, trade.id()) ? Trade.RefundStatus.PENDING : Trade.RefundStatus.SUCCEEDED;
        return Optional.of(settle(trade, new Trade.Refund(newRefundId(), key, amount, status, Instant.now()), status));
    }

    final Trade.Refund settle(Trade trade, Trade.Refund refund, Trade.RefundStatus status) {
        var settled = new Trade.Refund(refund.id(), refund.key(), refund.amount(), status, refund.createdAt());
        Trade changed = shared.book().save(trade.with(settled));
        if (announces(status)) {
            announce(changed, () -> refundNotice(changed, settled));
        }
        return settled;
    }

    final void announce(Trade trade, Supplier<Notice> notice) {
        noticesByTrade.computeIfAbsent(trade.id(), id -> new ArrayList<>()).add(notice);
        if (!has(Fault.NO_NOTICES, trade.id())) {
            shared.sender().send(notice, this::isAcknowledgement);
        }
    }

    /** Returns every notice that the trade has given rise to since the server started, whether or not it was sent. */
    final List<Notice> noticesOf(Trade trade) {
        return noticesByTrade.getOrDefault(trade.id(), List.of()).stream()
                .map(Supplier::get)
                .toList();
    }

    static String yuan(long fen) {
        return BigDecimal.valueOf(fen, 2).toPlainString();
    }

    static String beijingTime(@Nullable Instant time) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .withZone(ZoneOffset.ofHours(8))
                .format(Objects.requireNonNull(time));
    }

    static ObjectNode object() {
        return JsonMapper.shared().createObjectNode();
    }
}
