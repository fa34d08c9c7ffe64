package dev.seckill.ordering.retention;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.ordering.event.delivery.FailedEventMapper;
import dev.seckill.ordering.line.Entry;
import dev.seckill.ordering.line.EntryMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.privacy.EventEraser;
import dev.seckill.ordering.privacy.OpenBusiness;
import dev.seckill.ordering.privacy.OrderEraser;
import dev.seckill.ordering.sale.SaleMapper;
import dev.seckill.ordering.sale.SaleRow;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.springframework.stereotype.Service;

/** Clears one closed sale in small transactions, and rests between them so that a live sale keeps the database. Every step is safe to repeat. */
@Service
class RetentionService {

    private static final int ROWS_PER_STEP = 200;
    private static final int BATCHES_PER_STEP = 10;

    /** It rests this many times as long as a step took, so a busy database makes it slower still. */
    private static final int REST = 19;

    private static final Duration REST_MAX = Duration.ofSeconds(10);

    /** If the instance dies, another takes the sale after this long. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    private final OrderDatabases databases;
    private final OpenBusiness openBusiness;
    private final OrderEraser orderEraser;
    private final EventEraser eventEraser;
    private final OrderRemover remover;
    private final RetentionMapper retentionMapper;
    private final SaleMapper saleMapper;
    private final OrderMapper orderMapper;
    private final EntryMapper entryMapper;
    private final FailedEventMapper failedEventMapper;
    private final Clock clock;
    private final Meter.MeterProvider<Counter> counted;

    enum Stage {
        ERASE_PERSONAL_DATA(1),
        REMOVE_ORDERS(2);

        /** What the column {@code retention_stage} holds once the stage is done. */
        final int number;

        Stage(int number) {
            this.number = number;
        }
    }

    RetentionService(
            OrderDatabases databases,
            OpenBusiness openBusiness,
            OrderEraser orderEraser,
            EventEraser eventEraser,
            OrderRemover remover,
            RetentionMapper retentionMapper,
            SaleMapper saleMapper,
            OrderMapper orderMapper,
            EntryMapper entryMapper,
            FailedEventMapper failedEventMapper,
            Clock clock,
            MeterRegistry meters) {
        this.databases = databases;
        this.openBusiness = openBusiness;
        this.orderEraser = orderEraser;
        this.eventEraser = eventEraser;
        this.remover = remover;
        this.retentionMapper = retentionMapper;
        this.saleMapper = saleMapper;
        this.orderMapper = orderMapper;
        this.entryMapper = entryMapper;
        this.failedEventMapper = failedEventMapper;
        this.clock = clock;
        this.counted = Counter.builder("seckill.retention.orders")
                .description("Orders that retention has gone through.")
                .withRegistry(meters);
    }

    /** A sale with an order that must be kept is looked at again after the given time. */
    void clear(DatabaseId database, String saleId, Stage stage, Duration revisit) {
        Instant now = clock.instant();
        databases
                .write(
                        Workload.BACKGROUND,
                        database,
                        () -> retentionMapper.lease(saleId, stage.number, now, now.plus(LEASE)) == 1
                                ? saleMapper.find(saleId)
                                : Optional.<SaleRow>empty())
                .ifPresent(sale -> {
                    boolean keptAny = new Pass(database, sale, stage).run();
                    databases.write(
                            Workload.BACKGROUND,
                            database,
                            () -> keptAny
                                    ? retentionMapper.postpone(
                                            saleId, clock.instant().plus(revisit))
                                    : retentionMapper.finish(saleId, stage.number));
                });
    }

    private final class Pass {

        private final DatabaseId database;
        private final SaleRow sale;
        private final Stage stage;
        private boolean keptAny;

        Pass(DatabaseId database, SaleRow sale, Stage stage) {
            this.database = database;
            this.sale = sale;
            this.stage = stage;
        }

        boolean run() {
            Set<OrderStatus> any = EnumSet.allOf(OrderStatus.class);
            inSteps(
                    0L,
                    after -> clear(orderMapper.ofSale(sale.shardTable(), sale.id(), any, after, ROWS_PER_STEP))
                            .map(Order::position));
            inSteps(
                    "",
                    after -> clear(orderMapper.rejectedOfSale(sale.shardTable(), sale.id(), after, ROWS_PER_STEP))
                            .map(Order::id));
            if (stage == Stage.REMOVE_ORDERS) {
                deleteAll("entries", ROWS_PER_STEP);
                deleteAll("undelivered_batches", ROWS_PER_STEP);
                deleteAll("event_batches", BATCHES_PER_STEP);
            } else {
                inSteps("", after -> {
                    List<Entry> page = entryMapper.inOrder(sale.id(), after, ROWS_PER_STEP);
                    orderEraser.eraseEntries(sale, page);
                    return lastOfFull(page).map(Entry::ticket);
                });
                inSteps(0L, after -> eventEraser.erasePublished(sale.refIn(database), order -> true, after));
            }
            return keptAny;
        }

        private Optional<Order> clear(List<Order> page) {
            if (page.isEmpty()) {
                return Optional.empty();
            }
            List<Order> locked = orderMapper.lockAll(sale.shardTable(), Lists.transform(page, Order::id), false);
            Set<String> open = openBusiness.among(sale, locked).keySet();
            List<Order> settled =
                    locked.stream().filter(order -> !open.contains(order.id())).toList();
            keptAny |= !open.isEmpty();
            if (stage == Stage.REMOVE_ORDERS) {
                remover.remove(sale, settled);
            } else if (!settled.isEmpty()) {
                orderEraser.erase(sale, settled);
                eventEraser.eraseFailed(
                        sale.refIn(database), failedEventMapper.ofSubjects(Lists.transform(settled, Order::id)));
            }
            OrderDatabases.afterCommit(() -> {
                count(stage == Stage.REMOVE_ORDERS ? "REMOVED" : "ERASED", settled.size());
                count("KEPT", open.size());
            });
            return lastOfFull(page);
        }

        private void count(String outcome, int orders) {
            counted.withTags("lane", database.lane().label(), "outcome", outcome)
                    .increment(orders);
        }

        private void deleteAll(String table, int perStep) {
            inSteps(
                    table,
                    same -> Optional.of(table)
                            .filter(more -> retentionMapper.deleteSome(table, sale.id(), perStep) == perStep));
        }

        /** Runs each step in a transaction of its own, until one returns no cursor for the next. */
        private <C> void inSteps(C first, Function<C, Optional<C>> step) {
            Optional<C> cursor = Optional.of(first);
            while (cursor.isPresent()) {
                C from = cursor.get();
                Stopwatch took = Stopwatch.createStarted();
                cursor = databases.write(Workload.BACKGROUND, database, () -> {
                    Optional<C> next = step.apply(from);
                    if (next.isPresent()) {
                        retentionMapper.postpone(sale.id(), clock.instant().plus(LEASE));
                    }
                    return next;
                });
                Uninterruptibles.sleepUninterruptibly(
                        Comparators.min(took.elapsed().multipliedBy(REST), REST_MAX));
            }
        }

        private static <T> Optional<T> lastOfFull(List<T> page) {
            return page.size() < ROWS_PER_STEP ? Optional.empty() : Optional.of(page.getLast());
        }
    }
}
