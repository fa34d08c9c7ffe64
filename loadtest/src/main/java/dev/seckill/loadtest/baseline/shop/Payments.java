package dev.seckill.loadtest.baseline.shop;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.WebhookVerificationException;
import dev.seckill.loadtest.baseline.Answer;
import java.net.http.HttpHeaders;
import java.sql.SQLException;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Records each payment notice in a transaction of its own. */
record Payments(ShopDatabase database, Webhook key) {
    Answer record(String body, HttpHeaders headers) throws SQLException {
        try {
            key.verify(body, headers);
        } catch (WebhookVerificationException forged) {
            return Answer.UNAUTHENTICATED;
        }
        JsonNode notice = JsonMapper.shared().readTree(body);
        return database.use(sql -> sql.inTransaction(transaction -> pay(transaction, notice)));
    }

    private static Answer pay(Sql sql, JsonNode notice) throws SQLException {
        String orderId = notice.path("orderId").asString("");
        Sql.Order order = sql.lockOrder(orderId).orElse(null);
        if (order == null) {
            return Answer.ORDER_NOT_FOUND;
        }
        if (!order.status().equals("PENDING_PAYMENT")
                || order.amount() != notice.path("amount").asLong(-1)
                || !order.currency().equals(notice.path("currency").asString(""))) {
            return Answer.WRONG_STATE;
        }
        sql.update(
                "INSERT INTO payments VALUES (?, ?, ?, ?, UTC_TIMESTAMP(3))",
                orderId,
                notice.path("paymentId").asString(""),
                order.amount(),
                order.currency());
        sql.update("UPDATE orders SET status = 'PAID', due_at = NULL WHERE id = ?", orderId);
        String event = JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "type",
                        "order.paid",
                        "orderId",
                        orderId,
                        "amount",
                        order.amount(),
                        "currency",
                        order.currency()));
        sql.update("INSERT INTO event_outbox (sale_id, body) VALUES (?, ?)", order.saleId(), event);
        return Answer.PAID;
    }
}
