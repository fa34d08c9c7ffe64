package dev.seckill.ordering.privacy;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.BuyerInSale;
import dev.seckill.common.ledger.BuyerLedgerApi;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.event.delivery.FailedEventMapper;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

/** Serves the part of the ledger's API that is about one buyer's personal data. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class BuyerLedgerController implements BuyerLedgerApi {

    private final OrderDatabases databases;
    private final SaleRowCache saleRows;
    private final BuyerRecordReader reader;
    private final OpenBusiness openBusiness;
    private final OrderEraser orders;
    private final EventEraser events;
    private final PrivacyMapper privacyMapper;
    private final SaleMapper saleMapper;
    private final OrderMapper orderMapper;
    private final EntryMapper entryMapper;
    private final FailedEventMapper failedEventMapper;

    BuyerLedgerController(
            OrderDatabases databases,
            SaleRowCache saleRows,
            BuyerRecordReader reader,
            OpenBusiness openBusiness,
            OrderEraser orders,
            EventEraser events,
            PrivacyMapper privacyMapper,
            SaleMapper saleMapper,
            OrderMapper orderMapper,
            EntryMapper entryMapper,
            FailedEventMapper failedEventMapper) {
        this.databases = databases;
        this.saleRows = saleRows;
        this.reader = reader;
        this.openBusiness = openBusiness;
        this.orders = orders;
        this.events = events;
        this.privacyMapper = privacyMapper;
        this.saleMapper = saleMapper;
        this.orderMapper = orderMapper;
        this.entryMapper = entryMapper;
        this.failedEventMapper = failedEventMapper;
    }

    @Override
    public List<BuyerInSale> sales(Buyer buyer) {
        return databases
                .readAll(Workload.OPERATORS, buyer.lane(), () -> reader.sales(buyer.id()))
                .toList();
    }

    @Override
    public Map<String, List<JsonNode>> records(BuyerInSale buyer) {
        return Maps.transformValues(
                databases.read(Workload.OPERATORS, DatabaseId.of(buyer.sale()), () -> reader.records(buyer)),
                rows -> List.of(Json.read(Json.write(rows), JsonNode[].class)));
    }

    @Override
    public Events events(BuyerInSale buyer, long cursor) {
        Set<String> ids = Set.copyOf(buyer.orderIds());
        return databases.read(Workload.OPERATORS, DatabaseId.of(buyer.sale()), () -> {
            List<PrivacyMapper.Stored> unsent =
                    cursor == 0 ? privacyMapper.unsentEvents(buyer.sale().id()) : List.of();
            List<PrivacyMapper.Stored> page = events.pageAfter(buyer.sale(), cursor);
            return new Events(
                    Stream.concat(unsent.stream(), page.stream())
                            .flatMap(stored -> Splitter.on('\n').splitToStream(stored.text()))
                            .map(event -> Json.read(event, JsonNode.class))
                            .filter(event -> ids.contains(event.path("orderId").asString("")))
                            .toList(),
                    EventEraser.cursorAfter(page).orElse(null));
        });
    }

    @Override
    public boolean erase(BuyerInSale buyer, boolean force) {
        SaleRef ref = buyer.sale();
        boolean erased = databases.write(Workload.OPERATORS, DatabaseId.of(ref), () -> {
            List<Order> locked = buyer.orders().isEmpty()
                    ? List.of()
                    : orderMapper.lockAll(ref.shard().table(), buyer.orderIds(), false);
            // The sale is missing if it was a rehearsal that has been purged.
            return saleMapper
                    .lock(ref.id())
                    .map(sale -> {
                        List<Order> own = locked.stream()
                                .filter(order -> order.buyerId().equals(buyer.buyerId()))
                                .toList();
                        if (!force && !openBusiness.among(sale, own).isEmpty()) {
                            return false;
                        }
                        orders.erase(sale, own);
                        orders.eraseEntries(sale, entryMapper.ofBuyers(ref.id(), List.of(buyer.buyerId())));
                        return true;
                    })
                    .orElse(true);
        });
        saleRows.forget(DatabaseId.of(ref), ref.id());
        return erased;
    }

    @Override
    public Events eraseEvents(BuyerInSale buyer, long cursor) {
        SaleRef sale = buyer.sale();
        Set<String> ids = Set.copyOf(buyer.orderIds());
        if (cursor == 0) {
            databases.write(Workload.OPERATORS, DatabaseId.of(sale), () -> {
                events.eraseUnsent(sale, ids::contains);
                return sale;
            });
        }
        return databases.write(Workload.OPERATORS, DatabaseId.of(sale), () -> {
            Optional<Long> next = events.erasePublished(sale, ids::contains, cursor);
            if (next.isEmpty()) {
                events.eraseFailed(sale, failedEventMapper.ofSubjects(ids));
            }
            return new Events(List.of(), next.orElse(null));
        });
    }
}
