package dev.seckill.ordering.event.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Shows operators the events that the shop's URL has refused, and lets them retry or discard those events. */
@RestController
@RequestMapping("/api/v1/admin/failed-events")
@CalledBy(Caller.Kind.OPERATOR)
class FailedEventController {
    private final OrderDatabases databases;
    private final FailedEventService failed;
    private final AuditMapper auditMapper;
    private final Clock clock;
    private final FailedEventMapper failedEventMapper;

    record View(
            String id,
            String eventId,
            String type,
            String saleId,
            @Nullable String orderId,
            int attempts,
            @Nullable String lastError,
            Instant failedAt,
            Instant retryAt) {
        static View of(FailedEvent row) {
            OutgoingEvent event = OutgoingEvent.read(row.body().getBytes(UTF_8)).orElseThrow();
            return new View(
                    row.id(),
                    row.eventId(),
                    event.type(),
                    row.saleId(),
                    Strings.emptyToNull(event.orderId()),
                    row.attempts(),
                    row.lastError(),
                    row.failedAt(),
                    row.retryAt());
        }
    }

    FailedEventController(
            OrderDatabases databases,
            FailedEventService failed,
            AuditMapper auditMapper,
            Clock clock,
            FailedEventMapper failedEventMapper) {
        this.databases = databases;
        this.failed = failed;
        this.auditMapper = auditMapper;
        this.clock = clock;
        this.failedEventMapper = failedEventMapper;
    }

    @GetMapping
    Page<View> list(Lane lane, PageRequest page) {
        return page.newestFirst(
                        databases.readAll(
                                Workload.OPERATORS,
                                lane,
                                () -> failedEventMapper.newestFirst(page.before(), page.rowsToFetch())),
                        FailedEvent::id)
                .map(View::of);
    }

    @PostMapping("/retry")
    Map<String, Integer> retry(Caller operator) {
        int retried = 0;
        for (DatabaseId database : databases.databases(operator.lane())) {
            retried += databases.write(Workload.OPERATORS, database, () -> {
                if (database.number() == 0) {
                    auditMapper.insert(AuditLog.of(operator, "failed-events.retry", "", Map.of(), clock.instant()));
                }
                return failedEventMapper.makeAllDue(clock.instant());
            });
        }
        return Map.of("retried", retried);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void discard(Caller operator, @PathVariable String id) {
        Map.Entry<DatabaseId, FailedEvent> found = databases
                .search(
                        Workload.OPERATORS,
                        operator.lane(),
                        () -> failedEventMapper.find(id).map(event -> Map.entry(databases.current(), event)))
                .orElseThrow(() -> Problem.of(ErrorCode.NOT_FOUND, "No failed event has this id.")
                        .toException());
        FailedEvent event = found.getValue();
        databases.write(Workload.OPERATORS, found.getKey(), () -> {
            failed.removeInTransaction(event);
            auditMapper.insert(AuditLog.of(
                    operator,
                    "failed-event.discard",
                    event.subject(),
                    Map.of("eventId", event.eventId()),
                    clock.instant()));
            return event;
        });
    }
}
