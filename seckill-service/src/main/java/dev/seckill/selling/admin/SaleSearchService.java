package dev.seckill.selling.admin;

import static java.util.Objects.requireNonNull;

import dev.seckill.common.feed.SaleState;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/**
 * Lists the sales that match an operator's filters. It filters them here, because a sale's state depends on the clock and on
 * Redis, and its title is stored inside JSON.
 */
@Service
class SaleSearchService {
    private final SaleService sales;
    private final SaleViewAssembler views;
    private final Clock clock;

    /** An empty text or campaign id matches every sale. */
    record Filter(
            String text,
            Set<SaleState> states,
            String campaignId,
            @Nullable Instant startsAt) {}

    SaleSearchService(SaleService sales, SaleViewAssembler views, Clock clock) {
        this.sales = sales;
        this.views = views;
        this.clock = clock;
    }

    Page<SaleView> search(Lane lane, Filter filter, PageRequest page) {
        Set<SaleState> states = filter.states();
        int rowsPerRead = Math.max(page.rowsToFetch(), 200);
        Map<String, Long> numbers = new HashMap<>();
        List<SaleView> found = new ArrayList<>();
        long before = page.numericCursor(Long.MAX_VALUE);
        while (found.size() < page.rowsToFetch()) {
            List<Sale> read = sales.newestFirst(lane, filter.campaignId(), before, rowsPerRead);
            List<Sale> candidates = read.stream()
                    .filter(sale -> mentions(sale, filter.text()) && mayBeIn(sale, states))
                    .filter(sale -> filter.startsAt() == null
                            || filter.startsAt().equals(sale.terms().window().startsAt()))
                    .limit(page.rowsToFetch())
                    .toList();
            candidates.forEach(sale -> numbers.put(sale.ref().id(), sale.number()));
            views.forList(candidates).stream()
                    .filter(view -> states.contains(view.state()))
                    .forEach(found::add);
            if (candidates.size() == page.rowsToFetch()) {
                before = candidates.getLast().number();
            } else if (read.size() == rowsPerRead) {
                before = read.getLast().number();
            } else {
                break;
            }
        }
        return page.pageOf(found, view -> requireNonNull(numbers.get(view.id())));
    }

    /** Rules a sale out without reading its stock level, where that is possible. */
    private boolean mayBeIn(Sale sale, Set<SaleState> states) {
        return Stream.of(true, false)
                .anyMatch(soldOut -> states.contains(sale.snapshot().stateAt(clock.millis(), soldOut)));
    }

    private static boolean mentions(Sale sale, String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        return Stream.of(
                        sale.ref().id(),
                        sale.terms().offer().productId(),
                        sale.terms().display().title())
                .anyMatch(field -> field.toLowerCase(Locale.ROOT).contains(wanted));
    }
}
