package dev.seckill.ordering.query;

import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.claim.EntryStatus;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Groups buyers' reads by what they ask for, so that reads in one batch share their round trips to the stores. */
@Service
class BuyerReadService {
    private final SaleDirectory directory;
    private final SaleRowCache sales;
    private final BuyerOrderService orders;
    private final EntryStatusService entryStatuses;

    private interface InSale<A> {
        Function<BuyerRead, A> answer(DatabaseId database, SaleRow sale, List<BuyerRead> reads);
    }

    BuyerReadService(
            SaleDirectory directory, SaleRowCache sales, BuyerOrderService orders, EntryStatusService entryStatuses) {
        this.directory = directory;
        this.sales = sales;
        this.orders = orders;
        this.entryStatuses = entryStatuses;
    }

    Function<BuyerRead, OrderView> orders(Workload workload, Lane lane, List<BuyerRead> reads) {
        return ParallelGroups.answer(
                reads,
                read -> OrderId.parse(read.id()).map(id -> DatabaseId.of(lane, id)),
                (database, some) -> orders.byId(workload, database.orElseThrow(OrderChangeService::notFound), some));
    }

    Function<BuyerRead, Page<OrderView>> ordersInSales(
            Workload workload, Lane lane, BuyerRead.Batch batch, PageRequest page) {
        return inEachSale(lane, batch, (database, sale, reads) -> orders.inSale(workload, database, sale, reads, page));
    }

    Function<BuyerRead, EntryStatus> entryStatuses(Lane lane, BuyerRead.Batch batch) {
        return inEachSale(lane, batch, entryStatuses::inSale);
    }

    private <A> Function<BuyerRead, A> inEachSale(Lane lane, BuyerRead.Batch batch, InSale<A> work) {
        Integer number = batch.database();
        return ParallelGroups.answer(batch.reads(), BuyerRead::id, (saleId, reads) -> {
            // The search for an unknown sale uses another pool, so that it cannot take connections from reads of known
            // sales.
            DatabaseId database = number == null
                    ? DatabaseId.of(directory.find(Workload.BUYERS, lane, saleId))
                    : new DatabaseId(lane, number);
            SaleRow sale = sales.recent(database, saleId)
                    .orElseThrow(() -> Problem.of(ErrorCode.SALE_NOT_FOUND).toException());
            return work.answer(database, sale, reads);
        });
    }
}
