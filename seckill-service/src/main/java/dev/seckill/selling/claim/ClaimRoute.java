package dev.seckill.selling.claim;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.json.JsonBody;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.ProblemReplies;
import dev.seckill.selling.feed.Placements;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** The route that the whole system is for. */
@RestController
class ClaimRoute {
    private final Placements placements;
    private final ClaimStock claimStock;

    ClaimRoute(Placements placements, ClaimStock claimStock) {
        this.placements = placements;
        this.claimStock = claimStock;
    }

    @PostMapping("/api/v1/sales/{id}/claims")
    @CalledBy(Caller.Kind.BUYER)
    ResponseEntity<byte[]> claim(Caller buyer, @PathVariable String id, JsonBody body) {
        if (!buyer.admittedTo().equals(id)) {
            throw Problem.of(Code.FORBIDDEN, "The gateway has not admitted this claim.")
                    .raise();
        }
        SaleRef sale = placements
                .find(buyer.lane(), id)
                .orElseThrow(() -> Problem.of(Code.SALE_NOT_FOUND).raise());
        return switch (claimStock.claim(Claim.from(sale, buyer.subject(), body))) {
            case ClaimOutcome.Granted(String orderId) ->
                ResponseEntity.accepted()
                        .header(HttpHeaders.LOCATION, "/api/v1/orders/" + orderId)
                        .contentType(MediaType.APPLICATION_JSON)
                        .body(Json.bytes(new Queued(orderId, "QUEUED")));
            case ClaimOutcome.Refused(Problem problem) -> ProblemReplies.reply(problem);
        };
    }

    record Queued(String orderId, String status) {}
}
