package dev.seckill.loadtest.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.loadtest.store.StoredSale;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Checks a sale by reading its stores directly, without the services and without their code.
 *
 * <p>In a busy sale some claim is always on its way to the ledger, so the stores always differ a little. The auditor
 * therefore notes the differences in its first snapshot and reads again until each has cleared. A difference that is
 * still there after the settle time is a finding.
 */
public record Auditor(LocalStack stack, Lane lane, Duration settleTime) {

    private static final Duration BETWEEN_VIEWS = Duration.ofMillis(250);

    public AuditResult audit(String saleId) {
        Instant deadline = Instant.now().plus(settleTime);
        Map<String, Finding> proven = new TreeMap<>();
        Map<String, Finding> lasting = null;
        while (true) {
            SaleSnapshot view = view(saleId);
            proven.putAll(byIdentity(LedgerRules.check(view.ledger())));
            List<Finding> obstacles = StockRules.obstacles(view);
            if (obstacles.isEmpty()) {
                Map<String, Finding> differences = byIdentity(StockRules.check(view));
                if (lasting != null) {
                    differences.keySet().retainAll(lasting.keySet());
                }
                lasting = differences;
            }
            Collection<Finding> unsettled =
                    obstacles.isEmpty() ? requireNonNull(lasting).values() : obstacles;
            if (unsettled.isEmpty() || Instant.now().isAfter(deadline)) {
                return new AuditResult(
                        view,
                        Stream.concat(proven.values().stream(), unsettled.stream())
                                .toList());
            }
            Await.elapse(BETWEEN_VIEWS);
        }
    }

    public SaleSnapshot view(String saleId) {
        Databases databases = new Databases(stack, lane);
        StoredSale sale = databases.sale(saleId);
        try (RedisConnection redis = RedisConnection.of(stack)) {
            return new SaleSnapshot(sale, redis.buckets(lane, sale.id()), databases.ledger(sale));
        } catch (RedisException e) {
            throw new LauncherException("Cannot read sale %s from Redis: %s".formatted(saleId, e.getMessage()), e);
        }
    }

    private static Map<String, Finding> byIdentity(List<Finding> findings) {
        return findings.stream()
                .collect(toMap(Finding::identity, finding -> finding, (first, second) -> first, TreeMap::new));
    }
}
