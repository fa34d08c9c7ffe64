package dev.seckill.loadtest.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Checks a sale against its stores, without the services and without their code.
 *
 * <p>A busy sale is never at rest: some claim is always on its way to the ledger. So the auditor notes the differences
 * in its first view, and looks again until each of them has cleared. One that outlasts its patience is a finding.
 */
public record Auditor(LocalStack stack, Lane lane, Duration patience) {

    private static final Duration BETWEEN_VIEWS = Duration.ofMillis(250);

    public Audit audit(String saleId) {
        Instant deadline = Instant.now().plus(patience);
        Map<String, Finding> proven = new TreeMap<>();
        Map<String, Finding> lasting = null;
        while (true) {
            View view = view(saleId);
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
                return new Audit(
                        view,
                        Stream.concat(proven.values().stream(), unsettled.stream())
                                .toList());
            }
            Await.elapse(BETWEEN_VIEWS);
        }
    }

    public View view(String saleId) {
        Databases databases = new Databases(stack, lane);
        Sale sale = databases.sale(saleId);
        try (Redis redis = Redis.of(stack)) {
            return new View(sale, redis.buckets(lane, sale.id()), databases.ledger(sale));
        } catch (RedisException e) {
            throw new LauncherException("Cannot read sale %s from Redis: %s".formatted(saleId, e.getMessage()), e);
        }
    }

    private static Map<String, Finding> byIdentity(List<Finding> findings) {
        return findings.stream()
                .collect(toMap(Finding::identity, finding -> finding, (first, second) -> first, TreeMap::new));
    }
}
