package dev.seckill.gateway.filter;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.claim.ClaimIntent;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Claimant;
import dev.seckill.common.id.Lane;
import dev.seckill.gateway.address.IpAddress;
import dev.seckill.gateway.http.ClaimPath;
import dev.seckill.gateway.http.Reply;
import dev.seckill.gateway.snapshot.CachedSale;
import dev.seckill.gateway.snapshot.CachedStock;
import io.netty.handler.codec.http.HttpHeaders;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ServerWebExchange;

/** One claim or entry on its way through the filters, with what the earlier filters have found out about it. */
public final class ClaimContext {
    static final String ATTRIBUTE = ClaimContext.class.getName();

    private final Lane lane;
    private final ClaimPath path;
    private final IpAddress address;
    private final HttpHeaders headers;

    private @Nullable CachedSale sale;
    private CachedStock stock = CachedStock.UNKNOWN;
    private @Nullable SaleSnapshot snapshot;
    private long allowanceMark;
    private @Nullable String earlyScope;
    private @Nullable Claimant claimant;

    ClaimContext(Lane lane, ClaimPath path, IpAddress address, HttpHeaders headers) {
        this.lane = lane;
        this.path = path;
        this.address = address;
        this.headers = headers;
    }

    public static ClaimContext of(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(ATTRIBUTE);
    }

    public Lane lane() {
        return lane;
    }

    public String saleId() {
        return path.saleId();
    }

    public ClaimIntent intent() {
        return path.intent();
    }

    public IpAddress address() {
        return address;
    }

    public HttpHeaders headers() {
        return headers;
    }

    /** Returns the sale, which is available once the {@link ActivityFilter} has run. */
    public CachedSale sale() {
        return requireNonNull(sale);
    }

    /** Returns the stock as it was when the claim arrived. A cached refusal is valid only for this stock level. */
    public CachedStock stock() {
        return stock;
    }

    /** Returns the sale as it was when the claim arrived. */
    SaleSnapshot snapshot() {
        return requireNonNull(snapshot);
    }

    /** Returns the mark that the sale's campaign had when the claim arrived. */
    long allowanceMark() {
        return allowanceMark;
    }

    /** Returns the scope that gives the buyer their earliest access, once the {@link BuyerFilter} has found one. */
    public @Nullable String earlyScope() {
        return earlyScope;
    }

    /** Returns the claimant, which is available once the {@link BuyerFilter} has run. */
    public Claimant claimant() {
        return requireNonNull(claimant);
    }

    /** Counts the refusal in the funnel of the sale, if there is such a sale, and returns the reply to send. */
    public Reply refuse(Verdict.Refusal refusal) {
        if (sale != null) {
            sale.count(refusal.outcome());
        }
        return refusal.reply();
    }

    void setSale(CachedSale sale, long allowanceMark) {
        this.sale = sale;
        this.stock = sale.stock();
        this.snapshot = sale.snapshot();
        this.allowanceMark = allowanceMark;
    }

    void setClaimant(Claimant claimant) {
        this.claimant = claimant;
    }

    void setEarlyScope(String earlyScope) {
        this.earlyScope = earlyScope;
    }
}
