package dev.seckill.selling.admin;

import dev.seckill.common.feed.StockLevel;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.problem.StoreUnavailable;
import dev.seckill.selling.feed.Feed;
import dev.seckill.selling.sale.Sale;
import java.util.List;
import java.util.Optional;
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
                .body(of(sale.ref().lane(), new Page<>(List.of(sale), null))
                        .items()
                        .getFirst());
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
