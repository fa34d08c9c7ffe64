package dev.seckill.selling.claim;

import static java.util.stream.Collectors.groupingBy;

import dev.seckill.common.claim.Claim;
import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.selling.redis.LuaScripts;
import dev.seckill.selling.redis.RedisClock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * One call of a script, for attempts that started together and have the same {@link ClaimAttempt#callKey}.
 *
 * @param attempts in the order of the script's replies
 */
record ClaimScriptCall(
        List<ClaimAttempt> attempts, RedisScript<List<String>> script, List<String> keys, List<?> arguments) {

    static ClaimScriptCall of(List<ClaimAttempt> attempts, long backlogRoom, RedisClock clock) {
        Collection<List<ClaimAttempt>> bySale = attempts.stream()
                .collect(groupingBy(attempt -> attempt.sale().id()))
                .values();
        if (bySale.size() == 1) {
            ClaimAttempt first = attempts.getFirst();
            return new ClaimScriptCall(
                    attempts,
                    first.intent() == ClaimIntent.ENTRY ? LuaScripts.ENTER : LuaScripts.CLAIM,
                    first.home().all(),
                    argumentsFor(attempts, backlogRoom, clock));
        }
        List<ClaimAttempt> inOrder = new ArrayList<>();
        List<String> keys = new ArrayList<>();
        List<Object> arguments = new ArrayList<>();
        for (List<ClaimAttempt> ofSale : bySale) {
            List<Object> own = argumentsFor(ofSale, backlogRoom - inOrder.size(), clock);
            inOrder.addAll(ofSale);
            keys.addAll(ofSale.getFirst().home().all());
            arguments.add(own.size());
            arguments.addAll(own);
        }
        return new ClaimScriptCall(inOrder, LuaScripts.CLAIM_IN_CAMPAIGN, keys, arguments);
    }

    private static List<Object> argumentsFor(List<ClaimAttempt> ofSale, long backlogRoom, RedisClock clock) {
        ClaimAttempt first = ofSale.getFirst();
        List<Object> arguments = new ArrayList<>(List.of(
                first.sale().id(), clock.atRedis(first.deadline()).toEpochMilli(), backlogRoom, first.intent()));
        for (ClaimAttempt attempt : ofSale) {
            Claim claim = attempt.claim();
            Collections.addAll(
                    arguments,
                    claim.buyerId(),
                    attempt.orderId(),
                    claim.quantity(),
                    claim.reference(),
                    claim.claimant().key(),
                    Objects.toString(claim.maxPrice(), ""),
                    Objects.toString(claim.earlyScope(), ""),
                    Objects.toString(claim.trace(), ""));
        }
        return arguments;
    }
}
