package dev.seckill.ordering.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Lists;
import dev.seckill.common.batch.ParallelGroups;
import dev.seckill.common.claim.EntryStatus;
import dev.seckill.common.order.BuyerRead;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.redis.BucketKeys;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.line.LinePlaceFinder;
import dev.seckill.ordering.line.LineRepository;
import dev.seckill.ordering.line.LineState;
import dev.seckill.ordering.query.index.BuyerIndex;
import dev.seckill.ordering.query.index.LineIndex;
import dev.seckill.ordering.query.index.SaleIndexCache;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.sale.SaleRowCache;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;

/** Reads the status of many buyers' entries at once. A buyer who has never had an order is answered without a query. */
@Service
class EntryStatusService {
    private static final EntryStatus NOT_STORED_YET = EntryStatus.waiting(null, 1);

    private final OrderDatabases databases;
    private final SaleIndexCache indexes;
    private final HoldReader holds;
    private final LinePlaceFinder places;
    private final LineRepository lineRepository;
    private final Clock clock;
    private final EntryMapper entryMapper;
    private final SaleMapper saleMapper;

    /** The keys are compared by identity, so a line's state is read once for each reading of its sale's row. */
    private final Cache<SaleRow, Supplier<LineState>> lines = CacheBuilder.newBuilder()
            .weakKeys()
            .expireAfterAccess(SaleRowCache.AGE_MAX)
            .build();

    EntryStatusService(
            OrderDatabases databases,
            SaleIndexCache indexes,
            HoldReader holds,
            LinePlaceFinder places,
            LineRepository lineRepository,
            Clock clock,
            EntryMapper entryMapper,
            SaleMapper saleMapper) {
        this.databases = databases;
        this.indexes = indexes;
        this.holds = holds;
        this.places = places;
        this.lineRepository = lineRepository;
        this.clock = clock;
        this.entryMapper = entryMapper;
        this.saleMapper = saleMapper;
    }

    /**
     * Reads the entries in one sale. Redis is read first, because its data is newer and whatever it has dropped is in
     * the ledger by then.
     */
    Function<BuyerRead, EntryStatus> inSale(DatabaseId database, SaleRow sale, List<BuyerRead> reads) {
        Optional<BuyerIndex> withOrders = indexes.buyersOf(database, sale);
        Optional<LineIndex> line = indexes.lineOf(database, sale);
        Supplier<LineState> state = () -> stateOf(database, sale);
        return holds.read(database, sale, reads, buyers -> {
            Map<BuyerRead, Optional<LineIndex.Entrant>> indexed = new HashMap<>();
            List<BuyerInRedis> inDoubt = new ArrayList<>();
            for (BuyerInRedis buyer : buyers) {
                Optional<LineIndex.Entrant> entrant =
                        line.flatMap(index -> index.find(buyer.read().buyerId()));
                // The index does not keep the id of the order that an entry has won.
                boolean hasWon = entrant.isPresent() && entrant.get().status() == Entry.Status.WON;
                if (isUndecided(buyer.entry())
                        && (line.isEmpty() || hasWon || buyer.mayHaveAnOrder(sale, withOrders))) {
                    inDoubt.add(buyer);
                } else {
                    indexed.put(buyer.read(), entrant);
                }
            }
            Map<BuyerRead, Optional<EntryStatus>> stored = inDoubt.isEmpty()
                    ? Map.of()
                    : databases.read(Workload.READS, database, () -> fromLedger(sale.id(), inDoubt));
            Supplier<Optional<Long>> headPlace = Suppliers.memoize(() -> state.get()
                    .head()
                    .flatMap(head -> line.orElseThrow().find(head.buyerId()))
                    .map(LineIndex.Entrant::place));
            return buyer -> {
                Optional<LineIndex.Entrant> entrant = indexed.get(buyer.read());
                return (entrant == null
                                ? requireNonNull(stored.get(buyer.read()))
                                : fromMemory(buyer.entry(), entrant, sale, state, headPlace))
                        .orElseThrow(() -> Problem.of(ErrorCode.NOT_FOUND, "You are not in this sale's line.")
                                .toException());
            };
        });
    }

    private static boolean isUndecided(String inRedis) {
        return inRedis.isEmpty() || inRedis.equals(Entry.Status.WAITING.name());
    }

    private Optional<EntryStatus> fromMemory(
            String inRedis,
            Optional<LineIndex.Entrant> stored,
            SaleRow sale,
            Supplier<LineState> state,
            Supplier<Optional<Long>> headPlace) {
        return status(
                inRedis.isEmpty()
                        ? stored.map(entrant -> entrant.status().name()).orElse("")
                        : inRedis,
                () -> {
                    Optional<LineIndex.Entrant> waiting =
                            stored.filter(entrant -> entrant.status() == Entry.Status.WAITING);
                    if (waiting.isEmpty()) {
                        // Entries for a draw reach the index only when it has been made. Until then their place does
                        // not matter.
                        return sale.drawsAt() == null
                                ? NOT_STORED_YET
                                : state.get().statusOf(1, () -> 0, clock.instant());
                    }
                    LineIndex.Entrant own = waiting.get();
                    return state.get()
                            .statusOf(
                                    own.quantity(),
                                    () -> own.place() - headPlace.get().orElse(own.place()),
                                    clock.instant());
                });
    }

    private Map<BuyerRead, Optional<EntryStatus>> fromLedger(String saleId, List<BuyerInRedis> buyers) {
        SaleRow sale = saleMapper
                .find(saleId)
                .orElseThrow(() -> Problem.of(ErrorCode.SALE_NOT_FOUND).toException());
        Map<String, Entry> latest = new HashMap<>();
        entryMapper
                .ofBuyers(saleId, Lists.transform(buyers, buyer -> buyer.read().buyerId()))
                .forEach(entry -> latest.put(entry.buyerId(), entry));
        Supplier<LineState> state = Suppliers.memoize(() -> lineRepository.stateOf(sale));
        Supplier<Optional<Long>> headPlace =
                Suppliers.memoize(() -> state.get().head().map(head -> places.placeOf(sale, head)));
        return buyers.stream().collect(toMap(BuyerInRedis::read, buyer -> {
            Optional<Entry> stored = Optional.ofNullable(latest.get(buyer.read().buyerId()));
            String inRedis = buyer.entry();
            return status(
                    inRedis.isEmpty()
                            ? stored.map(entry -> entry.status() + "|" + entry.orderId())
                                    .orElse("")
                            : inRedis,
                    () -> stored.filter(entry -> entry.status() == Entry.Status.WAITING)
                            .map(entry -> state.get()
                                    .statusOf(
                                            entry.quantity(),
                                            () -> headPlace
                                                    .get()
                                                    .map(head -> places.placeOf(sale, entry) - head)
                                                    .orElse(0L),
                                            clock.instant()))
                            .orElse(NOT_STORED_YET));
        }));
    }

    /**
     * Converts an entry in the format of {@link BucketKeys#entries} to a status. Returns empty if the buyer is not in
     * the line.
     */
    private static Optional<EntryStatus> status(String entry, Supplier<EntryStatus> ifWaiting) {
        String[] parts = entry.split("\\|", -1);
        return switch (entry.isEmpty() ? Entry.Status.LEFT : Entry.Status.valueOf(parts[0])) {
            case LEFT -> Optional.empty();
            case PASSED_OVER -> Optional.of(EntryStatus.LOST);
            case WON -> Optional.of(EntryStatus.won(parts[1]));
            case WAITING -> Optional.of(ifWaiting.get());
        };
    }

    private LineState stateOf(DatabaseId database, SaleRow sale) {
        Supplier<LineState> known = lines.getIfPresent(sale);
        return (known != null
                        ? known
                        : lines.asMap()
                                .computeIfAbsent(
                                        sale,
                                        same -> ParallelGroups.start(() -> databases.read(
                                                Workload.READS, database, () -> lineRepository.stateOf(sale)))))
                .get();
    }
}
