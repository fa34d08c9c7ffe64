package dev.seckill.selling.admin;

import com.google.common.base.Splitter;
import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.sale.Sale;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Shows sales with their stock levels, or without them while Redis is down. */
@Component
class SaleViews {
    private final Feed feed;

    SaleViews(Feed feed) {
        this.feed = feed;
    }

    ResponseEntity<SaleView> reply(HttpStatus status, Sale sale) {
        return ResponseEntity.status(status)
                .eTag(etagOf(sale.snapshot().version()))
                .body(of(sale.ref().lane(), new Page<>(List.of(sale), null))
                        .items()
                        .getFirst());
    }

    /** The versions that an If-Match header names. A proxy that compresses may have marked a tag as weak. */
    static LongPredicate versionsIn(String ifMatch) {
        List<String> tags = Splitter.on(',').trimResults().splitToList(ifMatch.replace("W/", ""));
        return version -> tags.contains("*") || tags.contains(etagOf(version)) || tags.contains(Long.toString(version));
    }

    private static String etagOf(long version) {
        return "\"" + version + "\"";
    }

    Page<SaleView> of(Lane lane, Page<Sale> sales) {
        try {
            return sales.map(sale -> SaleView.of(
                    sale,
                    sale.closed()
                            ? Optional.empty()
                            : feed.read(lane, StockLevel.nameOf(sale.ref().id()), StockLevel.class)));
        } catch (StoreUnavailable redisIsDown) {
            return sales.map(sale -> SaleView.of(sale, Optional.empty()));
        }
    }
}
