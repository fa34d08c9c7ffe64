package dev.seckill.ordering.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Maps;
import dev.seckill.common.json.Json;
import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.common.time.SqlTimes;
import dev.seckill.ordering.campaign.CampaignOrderRepository;
import dev.seckill.ordering.campaign.CampaignUsage;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderDetails;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.BatchWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Decides a batch's claims against their sales' locked rows, and inserts the orders in the current transaction. */
@Component
class OrderWriter {
    private final BatchWriter batchWriter;
    private final IntakeMapper intakeMapper;
    private final EarlierOrderReader earlierOrders;
    private final CampaignOrderRepository campaignOrders;

    OrderWriter(
            BatchWriter batchWriter,
            IntakeMapper intakeMapper,
            EarlierOrderReader earlierOrders,
            CampaignOrderRepository campaignOrders) {
        this.campaignOrders = campaignOrders;
        this.batchWriter = batchWriter;
        this.intakeMapper = intakeMapper;
        this.earlierOrders = earlierOrders;
    }

    /** Returns the new orders of each sale that has any. */
    Map<String, List<Order>> write(Map<SaleRow, List<ClaimAccepted>> batches, Instant now) {
        Map<SaleRow, List<ClaimAccepted>> claims = Maps.filterValues(batches, batch -> !batch.isEmpty());
        if (claims.isEmpty()) {
            return Map.of();
        }
        // An order id has one buyer, so the buyers' orders include every id of this batch that is already written.
        Map<String, List<EarlierOrderReader.Earlier>> earlier =
                earlierOrders.read(claims).stream().collect(groupingBy(EarlierOrderReader.Earlier::saleId));
        Map<String, CampaignUsage> campaigns = campaignOrders.lockUsage(claims);
        List<ClaimDecisions> decided = new ArrayList<>();
        claims.forEach((sale, some) -> {
            var decisions = new ClaimDecisions(
                    sale, earlier.getOrDefault(sale.id(), List.of()), campaigns.get(sale.campaignId()), now);
            some.forEach(decisions::decide);
            if (!decisions.orders().isEmpty()) {
                decided.add(decisions);
            }
        });
        for (List<ClaimDecisions> ofOneTable : decided.stream()
                .collect(groupingBy(decisions -> decisions.sale().shardTable()))
                .values()) {
            insert(ofOneTable);
        }
        campaigns.forEach(campaignOrders::save);
        // In a batch of many sales, most have the same small increments, so they can share an UPDATE.
        decided.stream()
                .collect(groupingBy(ClaimDecisions::increments))
                .forEach((more, alike) -> intakeMapper.count(
                        alike.stream().map(decisions -> decisions.sale().id()).toList(), more));
        return decided.stream().collect(toMap(decisions -> decisions.sale().id(), ClaimDecisions::orders));
    }

    private void insert(List<ClaimDecisions> ofOneTable) {
        List<Order> orders = ofOneTable.stream()
                .flatMap(decisions -> decisions.orders().stream())
                .toList();
        Map<String, Integer> graceSeconds =
                ofOneTable.stream().map(ClaimDecisions::sale).collect(toMap(SaleRow::id, SaleRow::paymentGraceSeconds));
        String sql = """
                INSERT INTO orders_%d (id, sale_id, buyer_id, claim_key, quantity, amount, currency, status, live,
                  position, reference, cancel_reason, created_at, expires_at, due_at, paid_at, details)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""".formatted(ofOneTable.getFirst().sale().shardTable());
        // The orders of a batch share their timestamps, and formatting one is the most expensive part of writing a row.
        Map<Instant, String> formatted = new HashMap<>();
        Function<@Nullable Instant, @Nullable String> utc =
                time -> time == null ? null : formatted.computeIfAbsent(time, SqlTimes::text);
        batchWriter.write(sql, orders, order -> {
            Instant expiresAt = order.expiresAt();
            return new @Nullable Object[] {
                order.id(),
                order.saleId(),
                order.buyerId(),
                order.claimKey(),
                order.quantity(),
                order.amount(),
                order.currency(),
                order.status().name(),
                order.holdsUnits() ? true : null,
                order.position(),
                order.reference(),
                order.cancelReason(),
                utc.apply(order.createdAt()),
                utc.apply(expiresAt),
                utc.apply(
                        expiresAt == null
                                ? null
                                : expiresAt.plusSeconds(requireNonNull(graceSeconds.get(order.saleId())))),
                utc.apply(order.paidAt()),
                order.details().equals(OrderDetails.NONE) ? null : Json.write(order.details())
            };
        });
    }
}
