package dev.seckill.selling.snapshot;

import dev.seckill.common.feed.ArchiveIndex;
import dev.seckill.common.feed.ArchivedSale;
import dev.seckill.common.id.Lane;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import dev.seckill.selling.sale.Sale;
import dev.seckill.selling.sale.SaleService;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Takes closed sales out of the feed, and publishes an index of them in their place, so that the gateways do not grow with the years. */
@Component
class SaleArchiver {

    /** The newest closed sales stay, since buyers still open them. Archiving waits for twice as many, because each time sends the whole index. */
    private static final int CLOSED_SALES_KEPT = 100;

    private static final int SALES_PER_STEP = 1000;

    private final CatalogueDatabase catalogue;
    private final ArchiveMapper mapper;
    private final SaleService sales;
    private final SnapshotFeed feed;
    private final Map<Lane, Long> lastSeen = new ConcurrentHashMap<>();

    SaleArchiver(CatalogueDatabase catalogue, ArchiveMapper mapper, SaleService sales, SnapshotFeed feed) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.sales = sales;
        this.feed = feed;
    }

    /** Archives what is due, and makes sure that the feed has the index. Returns a count of closings, which changes whenever a sale closes. */
    long catchUp(Lane lane) {
        ArchiveMapper.Counts counts = catalogue.in(lane, mapper::counts);
        long closings = counts.closed() + counts.revision();
        if (Objects.equals(lastSeen.get(lane), closings)) {
            publishIndex(lane, counts.revision());
            return closings;
        }
        boolean isDue = counts.closed() > 2 * CLOSED_SALES_KEPT;
        while (isDue) {
            isDue = catalogue.inTransaction(lane, () -> archiveSome(lane)) == SALES_PER_STEP;
        }
        int deleted;
        do {
            deleted = deleteSomeFromFeed(lane);
        } while (deleted == SALES_PER_STEP);
        lastSeen.put(lane, closings);
        return closings;
    }

    private int archiveSome(Lane lane) {
        mapper.lockRevision();
        List<ArchivedSale> due = sales.lockAll(lane, mapper.closedBefore(CLOSED_SALES_KEPT, SALES_PER_STEP)).stream()
                .filter(Sale::closed)
                .map(sale -> ArchivedSale.of(sale.snapshot()))
                .toList();
        if (!due.isEmpty()) {
            mapper.put(due);
            mapper.markArchived(due);
            mapper.advance(due.size());
        }
        return due.size();
    }

    /** The index that has these sales is published first, so that a gateway which starts meanwhile finds each in one or the other. */
    private int deleteSomeFromFeed(Lane lane) {
        List<ArchivedSale> archived = catalogue.in(lane, () -> mapper.stillInFeed(SALES_PER_STEP));
        publishIndex(lane, catalogue.in(lane, mapper::counts).revision());
        if (!archived.isEmpty()) {
            feed.delete(lane, archived);
            catalogue.in(lane, () -> mapper.markOutOfFeed(archived));
        }
        return archived.size();
    }

    private void publishIndex(Lane lane, long revision) {
        if (revision > 0 && feed.ranks(lane, List.of(ArchiveIndex.NAME)).getFirst() < revision) {
            feed.publish(lane, ArchiveIndex.of(revision, catalogue.in(lane, mapper::all)), revision);
        }
    }
}
