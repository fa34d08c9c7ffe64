package dev.seckill.selling.admin;

import static java.util.Objects.requireNonNullElse;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.redis.FunnelFields;
import dev.seckill.common.redis.FunnelOutcome;
import dev.seckill.common.redis.LaneKeys;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.redis.RedisExecutor;
import dev.seckill.selling.sale.SaleService;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Reports the outcomes of a sale's claims, summed over all gateways. Each gateway adds its counts once a second. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class FunnelController {
    private final SaleService sales;
    private final RedisExecutor redis;

    record Funnel(
            long requests,
            Map<FunnelOutcome, Long> outcomes,
            Map<String, Long> layers,
            Map<Integer, Long> replyMillis) {}

    FunnelController(SaleService sales, RedisExecutor redis) {
        this.sales = sales;
        this.redis = redis;
    }

    @GetMapping("/api/v1/admin/sales/{id}/funnel")
    Funnel funnel(Lane lane, @PathVariable String id) {
        String saleId = sales.get(lane, id).ref().id();
        Iterator<String> counts = redis.call(template -> template.<String, String>opsForHash()
                        .multiGet(new LaneKeys(lane).funnel(), FunnelFields.of(saleId)))
                .iterator();
        Map<FunnelOutcome, Long> outcomes = new EnumMap<>(FunnelOutcome.class);
        Map<String, Long> layers = new LinkedHashMap<>();
        for (FunnelOutcome outcome : FunnelOutcome.values()) {
            long count = Long.parseLong(requireNonNullElse(counts.next(), "0"));
            outcomes.put(outcome, count);
            layers.merge(outcome.layer(), count, Long::sum);
        }
        Map<Integer, Long> replyMillis = new LinkedHashMap<>();
        FunnelFields.REPLY_MILLIS.forEach(
                bound -> replyMillis.put(bound, Long.parseLong(requireNonNullElse(counts.next(), "0"))));
        return new Funnel(outcomes.values().stream().mapToLong(Long::longValue).sum(), outcomes, layers, replyMillis);
    }
}
