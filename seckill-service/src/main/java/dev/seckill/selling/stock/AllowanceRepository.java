package dev.seckill.selling.stock;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisExecutor;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.data.domain.Range;
import org.springframework.data.redis.connection.Limit;
import org.springframework.data.redis.core.ZSetOperations;
import org.springframework.stereotype.Component;

/**
 * The live orders of a campaign in Redis, against which the claim script checks the campaign's limits. Each order is one member
 * of a set, so adding or removing it twice does no harm. {@code include/allowance.lua} describes the members.
 */
@Component
public class AllowanceRepository {

    private static final int MEMBERS_PER_READ = 1000;
    private static final int QUANTITY_DIGITS = 3;

    /** While a set has this member, it has all the orders. */
    private static final String COMPLETE = "";

    private final RedisExecutor redis;

    public record Member(String key, String text) {

        public static Member of(CampaignRef campaign, CampaignOrder order) {
            return new Member(
                    BucketKeys.allowances(campaign, campaign.homeBucket(order.buyerId())),
                    sized(order.buyerId())
                            + sized(order.productId())
                            + order.orderId()
                            + Strings.padStart(Integer.toString(order.quantity()), QUANTITY_DIGITS, '0'));
        }

        public String orderId() {
            int end = text.length() - QUANTITY_DIGITS;
            return text.substring(end - OrderId.LENGTH, end);
        }

        private static String sized(String part) {
            return part.getBytes(UTF_8).length + ":" + part;
        }
    }

    AllowanceRepository(RedisExecutor redis) {
        this.redis = redis;
    }

    /** Returns how many of the members were missing. */
    @CanIgnoreReturnValue
    public long add(Collection<Member> members) {
        return sumOverKeys(
                members,
                (key, texts) -> template -> template.opsForZSet()
                        .addAll(
                                key,
                                texts.stream()
                                        .map(text -> ZSetOperations.TypedTuple.of(text, 0.0))
                                        .toList()));
    }

    /** Returns how many of the members were there. */
    @CanIgnoreReturnValue
    public long remove(Collection<Member> members) {
        return sumOverKeys(
                members, (key, texts) -> template -> template.opsForZSet().remove(key, texts.toArray()));
    }

    /** Visits the orders a page at a time. */
    public void forEachPage(CampaignRef campaign, Consumer<List<Member>> visit) {
        for (String key : keysOf(campaign)) {
            for (List<String> page = pageAfter(key, "0"); !page.isEmpty(); page = pageAfter(key, page.getLast())) {
                visit.accept(page.stream().map(text -> new Member(key, text)).toList());
            }
        }
    }

    public boolean isComplete(CampaignRef campaign) {
        return redis
                .forEach(
                        keysOf(campaign),
                        key -> redis.send(template -> template.opsForZSet().score(key, COMPLETE)))
                .stream()
                .allMatch(Objects::nonNull);
    }

    /** Puts a token in each set, by which {@link #markComplete} can tell whether Redis has lost the set meanwhile. */
    public String beginLoading(CampaignRef campaign) {
        String token = "loading:" + UUID.randomUUID();
        add(keysOf(campaign).stream().map(key -> new Member(key, token)).toList());
        return token;
    }

    /** Returns false if a set has been lost since the loading began. */
    public boolean markComplete(CampaignRef campaign, String token) {
        return !redis.forEach(
                        keysOf(campaign), key -> redis.send(LuaScripts.ALLOWANCE_LOADED, List.of(key), List.of(token)))
                .contains(false);
    }

    public void delete(CampaignRef campaign) {
        redis.forEach(keysOf(campaign), key -> redis.send(template -> template.unlink(key)));
    }

    /** An order's member starts with a digit, and the colon is the character after the digits. */
    private List<String> pageAfter(String key, String after) {
        return redis.call(template -> template.opsForZSet()
                .rangeByLex(key, Range.open(after, ":"), Limit.limit().count(MEMBERS_PER_READ))
                .collectList());
    }

    private long sumOverKeys(
            Collection<Member> members, BiFunction<String, List<String>, RedisExecutor.Command<Long>> command) {
        Map<String, List<String>> byKey = members.stream()
                .collect(groupingBy(Member::key, Collectors.mapping(Member::text, Collectors.toList())));
        return redis.forEach(byKey.entrySet(), set -> redis.send(command.apply(set.getKey(), set.getValue()))).stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    private static List<String> keysOf(CampaignRef campaign) {
        return IntStream.range(0, campaign.buckets())
                .mapToObj(index -> BucketKeys.allowances(campaign, index))
                .toList();
    }
}
