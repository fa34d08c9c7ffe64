package dev.seckill.gateway.door;

import com.google.common.primitives.Bytes;
import dev.seckill.common.claim.Claim;
import dev.seckill.common.id.Lane;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.Outcome;
import dev.seckill.common.request.JsonBody;
import dev.seckill.gateway.address.Address;
import dev.seckill.gateway.address.ClientAddresses;
import dev.seckill.gateway.admission.Admission;
import dev.seckill.gateway.admission.Verdict;
import dev.seckill.gateway.claim.ForwardClaim;
import dev.seckill.gateway.reply.Reply;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.util.AttributeKey;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServerRequest;

/** Takes a claim through the layers. Its body is read only if it passes them all. */
@Component
class ClaimDoor {
    private static final Duration BODY_WAIT_MAX = Duration.ofSeconds(10);
    private static final byte[] NO_BODY = {};
    private static final AttributeKey<Verdict> JUDGED = AttributeKey.valueOf("verdict");

    private final ClientAddresses addresses;
    private final Admission admission;
    private final ForwardClaim forwardClaim;

    ClaimDoor(ClientAddresses addresses, Admission admission, ForwardClaim forwardClaim) {
        this.addresses = addresses;
        this.admission = admission;
        this.forwardClaim = forwardClaim;
    }

    Verdict judge(Lane lane, ClaimPath path, Channel connection, HttpHeaders headers) {
        Address peer = Address.of(
                ((InetSocketAddress) connection.remoteAddress()).getAddress().getAddress());
        return admission.judge(lane, path.saleId(), path.intent(), addresses.of(lane, peer, headers), headers);
    }

    /** Of the request that is next on this connection, so that it does not pay the limits twice. */
    static void remember(Channel connection, Verdict verdict) {
        connection.attr(JUDGED).set(verdict);
    }

    Mono<Reply> claim(Lane lane, ClaimPath path, HttpServerRequest request) {
        Channel connection = ((Connection) request).channel();
        Verdict judged = connection.attr(JUDGED).getAndSet(null);
        return answer(judged != null ? judged : judge(lane, path, connection, request.requestHeaders()), request);
    }

    private Mono<Reply> answer(Verdict verdict, HttpServerRequest request) {
        return switch (verdict) {
            case Verdict.Refusal refusal -> Mono.just(refusal.reply());
            case Verdict.Undecided(CompletableFuture<Verdict> later) ->
                Mono.fromFuture(later, true).flatMap(decided -> answer(decided, request));
            case Verdict.Admitted claim ->
                body(request)
                        .map(body -> Claim.from(claim.claimant(), body))
                        .doOnError(failure -> claim.sale().count(Outcome.INVALID))
                        .flatMap(asked -> Mono.fromFuture(forwardClaim.forward(claim, asked), true));
        };
    }

    private static Mono<byte[]> body(HttpServerRequest request) {
        HttpHeaders headers = request.requestHeaders();
        if (!headers.contains(HttpHeaderNames.TRANSFER_ENCODING)
                && headers.get(HttpHeaderNames.CONTENT_LENGTH, "0").equals("0")) {
            return Mono.just(NO_BODY);
        }
        return request.receive()
                .asByteArray()
                .reduce(NO_BODY, (before, more) -> {
                    if (before.length + more.length > JsonBody.BYTES_MAX) {
                        throw Problem.tooLarge(JsonBody.BYTES_MAX).raise();
                    }
                    return Bytes.concat(before, more);
                })
                .timeout(
                        BODY_WAIT_MAX,
                        Mono.error(() ->
                                Problem.invalid("body", "did not arrive whole").raise()));
    }
}
