package dev.seckill.ordering.reconcile;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.ledger.CampaignLedgerApi;
import dev.seckill.common.ledger.CampaignOrder;
import dev.seckill.common.ledger.LedgerSale;
import dev.seckill.common.ledger.LedgerTotals;
import dev.seckill.common.ledger.SaleAccounts;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.campaign.CampaignMapper;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.web.bind.annotation.RestController;

/** Serves the part of the ledger's API that is about many sales at once. */
@RestController
@CalledBy(Caller.Kind.SERVICE)
class CampaignLedgerController implements CampaignLedgerApi {

    private static final int ORDERS_PER_PAGE = 1000;

    private final OrderDatabases databases;
    private final SaleRowCache saleRows;
    private final CampaignMapper campaignMapper;
    private final SaleMapper saleMapper;
    private final OrderMapper orderMapper;
    private final PaymentMapper paymentMapper;

    CampaignLedgerController(
            OrderDatabases databases,
            SaleRowCache saleRows,
            CampaignMapper campaignMapper,
            SaleMapper saleMapper,
            OrderMapper orderMapper,
            PaymentMapper paymentMapper) {
        this.databases = databases;
        this.saleRows = saleRows;
        this.campaignMapper = campaignMapper;
        this.saleMapper = saleMapper;
        this.orderMapper = orderMapper;
        this.paymentMapper = paymentMapper;
    }

    @Override
    public void add(CampaignRef campaign) {
        databases.write(Workload.RECONCILER, databaseOf(campaign), () -> campaignMapper.addOrLock(campaign.id()));
    }

    @Override
    public List<String> addSales(List<LedgerSale> sales) {
        DatabaseId database = DatabaseId.of(sales.getFirst().ref());
        List<String> added = databases.write(Workload.RECONCILER, database, () -> {
            Map<String, LedgerSale> absent =
                    new HashMap<>(Maps.uniqueIndex(sales, sale -> sale.ref().id()));
            saleMapper.selectByIds(absent.keySet()).forEach(known -> absent.remove(known.id()));
            if (!absent.isEmpty()) {
                saleMapper.add(absent.values(), FIRST_EPOCH);
            }
            return List.copyOf(absent.keySet());
        });
        added.forEach(saleId -> saleRows.forget(database, saleId));
        return added;
    }

    @Override
    public List<CampaignOrder> liveOrders(CampaignOrder.PageQuery query) {
        CampaignOrder after = requireNonNullElse(query.after(), new CampaignOrder("", "", "", 0));
        return databases.read(
                Workload.RECONCILER,
                databaseOf(query.campaign()),
                () -> campaignMapper.ordersAfter(
                        query.campaign().id(), after.buyerId(), after.orderId(), ORDERS_PER_PAGE));
    }

    @Override
    public Set<String> liveAmong(CampaignOrder.Ids ids) {
        Map<Integer, List<String>> byTable =
                OrderMapper.byTable(ids.orderIds().stream().map(OrderId::new));
        return Set.copyOf(
                databases.read(Workload.RECONCILER, databaseOf(ids.campaign()), () -> orderMapper.liveAmong(byTable)));
    }

    @Override
    public Map<String, SaleAccounts> accounts(List<SaleRef> sales) {
        List<String> ids = Lists.transform(sales, SaleRef::id);
        return databases.read(Workload.OPERATORS, DatabaseId.of(sales.getFirst()), () -> {
            Set<String> paid = Set.copyOf(paymentMapper.salesWithPayments(ids));
            return saleMapper.selectByIds(ids).stream()
                    .collect(toMap(
                            SaleRow::id,
                            sale -> new SaleAccounts(
                                    totalsOf(sale),
                                    paid.contains(sale.id()) ? paymentMapper.money(sale.id()) : List.of())));
        });
    }

    private LedgerTotals totalsOf(SaleRow sale) {
        var empty = new LedgerTotals(sale.counters(), 0, 0);
        return sale.lastPosition() == 0
                ? empty
                : saleMapper
                        .sums(sale.shardTable(), sale.id())
                        .map(SaleMapper.Sums::totals)
                        .orElse(empty);
    }

    private static DatabaseId databaseOf(CampaignRef campaign) {
        return new DatabaseId(campaign.lane(), campaign.database());
    }
}
