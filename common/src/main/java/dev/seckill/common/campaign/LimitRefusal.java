package dev.seckill.common.campaign;

import com.google.common.collect.ImmutableMap;
import dev.seckill.common.json.Json;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import java.util.List;

/**
 * Why a claim is past a limit of its campaign. Clients get it as fields of the problem, and the gateway reads it from there.
 *
 * @param limit the name of the campaign's field
 * @param unitsAllowed how many more units the limit allows this buyer
 * @param saleIds the sales whose orders count against the limit, or none if they are too many to list
 */
public record LimitRefusal(String limit, int unitsAllowed, List<String> saleIds) {

    public static final String PER_PRODUCT = "maxUnitsPerProduct";

    public static LimitRefusal in(Problem problem) {
        return Json.read(Json.write(problem.extensions()), LimitRefusal.class);
    }

    public Problem toProblem() {
        return new Problem(
                ErrorCode.LIMIT_REACHED,
                "The campaign's limit allows you %s more units%s."
                        .formatted(
                                unitsAllowed == 0 ? "no" : unitsAllowed,
                                limit.equals(PER_PRODUCT) ? " of this product" : ""),
                ImmutableMap.of("limit", limit, "unitsAllowed", unitsAllowed, "saleIds", saleIds));
    }
}
