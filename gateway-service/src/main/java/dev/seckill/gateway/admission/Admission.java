package dev.seckill.gateway.admission;

import dev.seckill.common.claim.Intent;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Lane;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.gateway.address.Address;
import dev.seckill.gateway.admission.Verdict.Admitted;
import dev.seckill.gateway.admission.Verdict.Refusal;
import dev.seckill.gateway.feed.Memory;
import dev.seckill.gateway.identity.Identity;
import dev.seckill.gateway.identity.Keys;
import dev.seckill.gateway.identity.SignIn;
import dev.seckill.gateway.identity.TokenFault;
import dev.seckill.gateway.sale.KnownSale;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The five layers, in their order. A refusal does no I/O, and is counted in the sale's funnel. */
@Component
public class Admission {
    private final Memory memory;
    private final Keys keys;
    private final AddressLayer addresses;
    private final BuyerLayer buyers;
    private final RateLayer rate;

    Admission(Memory memory, Keys keys, AddressLayer addresses, BuyerLayer buyers, RateLayer rate) {
        this.memory = memory;
        this.keys = keys;
        this.addresses = addresses;
        this.buyers = buyers;
        this.rate = rate;
    }

    public Verdict judge(Lane lane, String saleId, Intent intent, Address address, HttpHeaders headers) {
        KnownSale sale = memory.sales(lane).find(saleId);
        return sale == null
                ? ActivityLayer.ofUnknownSale(memory.sales(lane))
                : counted(sale, judge(sale, intent, address, headers));
    }

    private Verdict judge(KnownSale sale, Intent intent, Address address, HttpHeaders headers) {
        Lane lane = sale.ref().lane();
        long now = System.currentTimeMillis();
        Refusal refusal = ActivityLayer.judge(sale, intent, now);
        if (refusal == null) {
            refusal = addresses.judge(lane, address);
        }
        if (refusal != null) {
            return refusal;
        }
        String key = sale.snapshot().terms().onePerBuyer() ? null : headers.get(IdempotencyKey.HEADER);
        return judge(
                sale,
                intent,
                address,
                keys.buyers(lane).check(headers.get(HttpHeaderNames.AUTHORIZATION), now),
                key,
                now);
    }

    private Verdict judge(
            KnownSale sale, Intent intent, Address address, SignIn signIn, @Nullable String key, long now) {
        return switch (signIn) {
            case SignIn.Rejected(TokenFault fault) -> BuyerLayer.unauthenticated(fault);
            case SignIn.Pending(CompletableFuture<SignIn> later) ->
                new Verdict.Undecided(later.thenApply(
                        decided -> judge(sale, intent, address, decided, key, System.currentTimeMillis())));
            case SignIn.Accepted(Identity buyer) -> {
                var claim = new Admitted(sale, sale.supply(), Claimant.of(buyer.subject(), key), intent);
                Refusal refusal = buyers.judge(claim, buyer);
                yield refusal != null ? refusal : lastLayers(claim, address, now);
            }
        };
    }

    private Verdict lastLayers(Admitted claim, Address address, long now) {
        Lane lane = claim.sale().ref().lane();
        String buyerId = claim.claimant().buyerId();
        return BlacklistLayer.judge(memory.blacklist(lane).bans(buyerId, address, now), () -> {
            Refusal tooMany = rate.judge(claim.sale(), buyers.hasEntered(claim));
            return tooMany != null ? tooMany : addresses.withOtherGateways(lane, address, claim);
        });
    }

    private static Verdict counted(KnownSale sale, Verdict verdict) {
        if (verdict instanceof Refusal refusal) {
            sale.count(refusal.outcome());
        }
        return verdict instanceof Verdict.Undecided(CompletableFuture<Verdict> later)
                ? new Verdict.Undecided(later.thenApply(decided -> counted(sale, decided)))
                : verdict;
    }
}
