package dev.seckill.gateway.snapshot;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.campaign.CampaignTerms;
import dev.seckill.common.feed.SaleSnapshot;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A campaign's published sales, in the order in which they were added. It is replaced whenever a sale is edited. */
public final class CachedCampaign {

    /** Checking a page costs time for each sale, so a larger page is checked less often. */
    private static final long FRESH_MILLIS_MIN = 200;

    private static final int SALES_PER_FRESH_MILLI = 2;

    private final String id;
    private final CampaignTerms terms;
    private final List<CachedSale> sales;
    private final AtomicLong staleAt = new AtomicLong();
    private volatile @Nullable CampaignPage page;

    CachedCampaign(String id, List<CachedSale> sales) {
        this.id = id;
        this.sales = sales.stream()
                .sorted(Comparator.comparingLong(sale -> partOf(sale).rank()))
                .toList();
        this.terms = sales.stream()
                .map(sale -> partOf(sale).terms())
                .max(Comparator.comparingLong(CampaignTerms::version))
                .orElseThrow();
    }

    public String id() {
        return id;
    }

    CampaignTerms terms() {
        return terms;
    }

    public List<CachedSale> sales() {
        return sales;
    }

    /** Returns the page. One caller at a time checks whether it has changed, and the others get the previous page meanwhile. */
    public CampaignPage page(long nowMillis) {
        CampaignPage known = page;
        long stale = staleAt.get();
        long freshMillis = FRESH_MILLIS_MIN + sales.size() / SALES_PER_FRESH_MILLI;
        // The second condition notices a clock that has been set back.
        boolean isDue = nowMillis >= stale || nowMillis < stale - 2 * freshMillis;
        if ((isDue && staleAt.compareAndSet(stale, nowMillis + freshMillis)) || known == null) {
            known = CampaignPage.of(
                    id,
                    terms,
                    sales.stream().map(sale -> SalePage.of(sale, nowMillis)).toList(),
                    known);
            page = known;
        }
        return known;
    }

    private static SaleSnapshot.InCampaign partOf(CachedSale sale) {
        return requireNonNull(sale.snapshot().campaign());
    }
}
