package dev.seckill.loadtest.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.seckill.launcher.LauncherException;
import dev.seckill.launcher.stack.LocalStack;
import dev.seckill.loadtest.client.Lane;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads a campaign from the catalogue, Redis and its order database. */
public record CampaignReader(LocalStack stack, Lane lane) {

    private static final int ORDER_TABLES = 16;

    /** A member of a campaign's set in Redis ends in an order's id and three digits of its quantity. */
    private static final Pattern MEMBER = Pattern.compile("\\d.*(\\w{32})\\d{3}", Pattern.DOTALL);

    private record Row(int shardDatabase, String terms) {}

    public static boolean isCampaignId(String id) {
        return id.startsWith("c");
    }

    public Optional<String> campaignOf(String saleId) {
        return new Databases(stack, lane)
                .inCatalogue(mysql -> mysql.sql("SELECT campaign_id FROM sales WHERE id = CAST(? AS BINARY)")
                        .param(saleId)
                        .query(String.class)
                        .optional());
    }

    public List<String> saleIds(String campaignId) {
        return new Databases(stack, lane)
                .inCatalogue(mysql -> mysql.sql(
                                "SELECT id FROM sales WHERE campaign_id = CAST(? AS BINARY) AND switch_position <> 'PURGED' ORDER BY number")
                        .param(campaignId)
                        .query((row, number) -> row.getString("id"))
                        .list());
    }

    public StoredCampaign read(String id) {
        var databases = new Databases(stack, lane);
        Row campaign = databases
                .inCatalogue(
                        mysql -> mysql.sql("SELECT shard_database, terms FROM campaigns WHERE id = CAST(? AS BINARY)")
                                .param(id)
                                .query(Row.class)
                                .optional())
                .orElseThrow(() -> new LauncherException("The %s lane has no campaign %s.".formatted(lane, id)));
        boolean isSelling = databases.inCatalogue(
                mysql -> mysql.sql("SELECT COUNT(*) FROM sales WHERE campaign_id = ? AND NOT closed")
                                .param(id)
                                .query(Long.class)
                                .single()
                        > 0);
        JsonNode terms = JsonMapper.shared().readTree(campaign.terms());
        var limits = new StoredCampaign.Limits(limit(terms, "maxUnitsPerBuyer"), limit(terms, "maxUnitsPerProduct"));
        Set<String> inRedis = ordersInRedis(id);
        return databases.inOrderDatabase(
                campaign.shardDatabase(),
                mysql -> new StoredCampaign(
                        limits,
                        terms.required("version").asLong() > 1,
                        isSelling,
                        liveOrders(mysql, id),
                        counted(mysql, id),
                        inRedis));
    }

    private Set<String> ordersInRedis(String id) {
        try (RedisConnection redis = RedisConnection.of(stack)) {
            return redis.keys("seckill:" + lane + ":{*}:campaign:" + id + ":*").stream()
                    .flatMap(key -> redis.commands().zrange(key, 0, -1).stream())
                    .map(MEMBER::matcher)
                    .filter(Matcher::matches)
                    .map(member -> member.group(1))
                    .collect(Collectors.toSet());
        }
    }

    private static List<StoredCampaign.Order> liveOrders(MysqlConnection mysql, String id) {
        return IntStream.range(0, ORDER_TABLES)
                .boxed()
                .flatMap(table -> mysql
                        .sql("""
                                SELECT o.id, buyer_id, product_id, quantity FROM ledger_sales s JOIN orders_%d o ON o.sale_id = s.id
                                WHERE campaign_id = ? AND freed_at IS NULL AND status <> 'REJECTED'""".formatted(table))
                        .param(id)
                        .query((row, number) -> new StoredCampaign.Order(
                                row.getString("id"),
                                new String(row.getBytes("buyer_id"), UTF_8),
                                row.getString("product_id"),
                                row.getInt("quantity")))
                        .list()
                        .stream())
                .toList();
    }

    private static Map<String, StoredCampaign.Limits> counted(MysqlConnection mysql, String id) {
        return mysql
                .sql("SELECT order_id, per_buyer, per_product FROM campaign_orders WHERE campaign_id = ?")
                .param(id)
                .query((row, number) -> Map.entry(
                        row.getString("order_id"),
                        new StoredCampaign.Limits(row.getInt("per_buyer"), row.getInt("per_product"))))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static int limit(JsonNode terms, String field) {
        return terms.hasNonNull(field) ? terms.path(field).asInt() : Integer.MAX_VALUE;
    }
}
