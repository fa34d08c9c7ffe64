package dev.seckill.loadtest.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Await;
import dev.seckill.loadtest.client.Lane;
import dev.seckill.loadtest.store.CampaignReader;
import dev.seckill.loadtest.store.Databases;
import dev.seckill.loadtest.store.RedisConnection;
import dev.seckill.loadtest.store.StoredSale;
import io.lettuce.core.RedisException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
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

    private record Settled<V>(V view, List<Finding> findings) {}

    public AuditResult audit(String saleId) {
        Settled<SaleSnapshot> sale = settle(
                () -> view(saleId), view -> LedgerRules.check(view.ledger()), StockRules::obstacles, StockRules::check);
        return new AuditResult(sale.view(), sale.findings());
    }

    /** Checks a campaign's limits, and what Redis counts against them. */
    public List<Finding> auditCampaign(String campaignId) {
        var reader = new CampaignReader(stack, lane);
        return settle(
                        () -> reader.read(campaignId),
                        CampaignRules::inLedger,
                        view -> List.of(),
                        CampaignRules::betweenStores)
                .findings();
    }

    public List<Finding> auditCampaignAndSales(String campaignId) {
        List<Finding> findings = new ArrayList<>(auditCampaign(campaignId));
        new CampaignReader(stack, lane)
                .saleIds(campaignId)
                .forEach(saleId -> audit(saleId).findings().stream()
                        .map(found -> new Finding(
                                found.kind(),
                                saleId + found.subject(),
                                found.count(),
                                "In sale " + saleId + ": " + found.detail()))
                        .forEach(findings::add));
        return findings;
    }

    private <V> Settled<V> settle(
            Supplier<V> read,
            Function<V, List<Finding>> errorsIn,
            Function<V, List<Finding>> obstaclesIn,
            Function<V, List<Finding>> differencesIn) {
        Instant deadline = Instant.now().plus(settleTime);
        Map<String, Finding> proven = new TreeMap<>();
        Map<String, Finding> lasting = null;
        while (true) {
            V view = read.get();
            proven.putAll(byIdentity(errorsIn.apply(view)));
            List<Finding> obstacles = obstaclesIn.apply(view);
            if (obstacles.isEmpty()) {
                Map<String, Finding> differences = byIdentity(differencesIn.apply(view));
                if (lasting != null) {
                    differences.keySet().retainAll(lasting.keySet());
                }
                lasting = differences;
            }
            Collection<Finding> unsettled =
                    obstacles.isEmpty() ? requireNonNull(lasting).values() : obstacles;
            if (unsettled.isEmpty() || Instant.now().isAfter(deadline)) {
                return new Settled<>(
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
