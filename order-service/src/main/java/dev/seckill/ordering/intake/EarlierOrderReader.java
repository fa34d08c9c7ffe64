package dev.seckill.ordering.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.message.ClaimAccepted;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.sale.SaleRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Reads the orders that a batch's buyers already have in the sales that they claim in. The statement is built here, because
 * MyBatis takes longer to expand it for a batch over many sales than MySQL takes to run it.
 */
@Component
class EarlierOrderReader {

    private static final String COLUMNS = "SELECT id, sale_id, buyer_id, claim_key, status, live FROM orders_";

    private final JdbcTemplate jdbc;

    /** An order that a buyer in the batch already has in the sale that they claim in. */
    record Earlier(String id, String saleId, String buyerId, String claimKey, OrderStatus status, boolean live) {}

    EarlierOrderReader(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Each sale is paired with its own buyers, because two separate lists would make MySQL look up every combination. */
    List<Earlier> read(Map<SaleRow, List<ClaimAccepted>> claims) {
        List<String> values = new ArrayList<>();
        var sql = new StringJoiner(" UNION ALL ");
        claims.keySet().stream().collect(groupingBy(SaleRow::shardTable)).forEach((table, sales) -> {
            var conditions = new StringJoiner(" OR ");
            for (SaleRow sale : sales) {
                List<ClaimAccepted> ofSale = requireNonNull(claims.get(sale));
                conditions.add("(sale_id = ? AND buyer_id IN (?" + ", ?".repeat(ofSale.size() - 1) + "))");
                values.add(sale.id());
                ofSale.forEach(claim -> values.add(claim.buyerId()));
            }
            sql.add(COLUMNS + table + " FORCE INDEX (one_live_order) WHERE " + conditions);
        });
        // An erased order is no longer found by its buyer, and its claim may still come again.
        claims.forEach((sale, ofSale) -> {
            if (sale.erasures() > 0) {
                sql.add(COLUMNS + sale.shardTable() + " WHERE id IN (?" + ", ?".repeat(ofSale.size() - 1) + ")");
                ofSale.forEach(claim -> values.add(claim.orderId()));
            }
        });
        return jdbc.query(
                sql.toString(),
                (row, number) -> new Earlier(
                        row.getString("id"),
                        row.getString("sale_id"),
                        new String(row.getBytes("buyer_id"), UTF_8),
                        row.getString("claim_key"),
                        OrderStatus.valueOf(row.getString("status")),
                        row.getBoolean("live")),
                values.toArray());
    }
}
