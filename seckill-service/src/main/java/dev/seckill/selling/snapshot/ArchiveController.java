package dev.seckill.selling.snapshot;

import com.google.common.collect.Lists;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.Lane;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Gives a gateway the archived sales that someone has asked it for. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class ArchiveController {

    private final SaleService sales;

    /** Anyone may page through the archive, so it gets only one of the catalogue's connections. */
    private final ReentrantLock reading = new ReentrantLock(true);

    ArchiveController(SaleService sales) {
        this.sales = sales;
    }

    @PostMapping(ArchivedSale.PATH)
    List<SaleSnapshot> read(Lane lane, @RequestBody List<String> saleIds) {
        reading.lock();
        try {
            return Lists.transform(sales.findAll(lane, saleIds), Sale::snapshot);
        } finally {
            reading.unlock();
        }
    }
}
