package dev.seckill.selling.admin;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.redis.Outcome;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.redis.Redis;
import dev.seckill.selling.sale.Sales;
import io.lettuce.core.KeyValue;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** How a sale's claims ended, summed over all gateways. Each gateway adds its counts once a second. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class FunnelRoute {
    private final Sales sales;
    private final Redis redis;

    record Funnel(
            long requests, Map<Outcome, Long> outcomes, Map<String, Long> layers, Map<Integer, Long> replyMillis) {}

    FunnelRoute(Sales sales, Redis redis) {
        this.sales = sales;
        this.redis = redis;
    }

    @GetMapping("/api/v1/admin/sales/{id}/funnel")
    Funnel funnel(Lane lane, @PathVariable String id) {
        String saleId = sales.get(lane, id).ref().id();
        String[] fields = FunnelFields.of(saleId).toArray(String[]::new);
        Iterator<KeyValue<String, String>> counts = redis.call(
                        commands -> commands.hmget(new LaneKeys(lane).funnel(), fields))
                .iterator();
        Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
        Map<String, Long> layers = new LinkedHashMap<>();
        for (Outcome outcome : Outcome.values()) {
            long count = Long.parseLong(counts.next().getValueOrElse("0"));
            outcomes.put(outcome, count);
            layers.merge(outcome.layer(), count, Long::sum);
        }
        Map<Integer, Long> replyMillis = new LinkedHashMap<>();
        FunnelFields.REPLY_MILLIS.forEach(
                bound -> replyMillis.put(bound, Long.parseLong(counts.next().getValueOrElse("0"))));
        return new Funnel(outcomes.values().stream().mapToLong(Long::longValue).sum(), outcomes, layers, replyMillis);
    }
}
