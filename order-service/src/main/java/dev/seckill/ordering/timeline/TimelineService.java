package dev.seckill.ordering.timeline;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.OrderId;
import dev.seckill.common.json.Json;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.event.EventProperties;
import dev.seckill.ordering.event.delivery.FailedEventMapper;
import dev.seckill.ordering.order.Order;
import dev.seckill.ordering.order.OrderChangeService;
import dev.seckill.ordering.order.OrderMapper;
import dev.seckill.ordering.order.OrderStatus;
import dev.seckill.ordering.payment.PaymentMapper;
import dev.seckill.ordering.payment.RecordedPayment;
import dev.seckill.ordering.payment.RefundMapper;
import dev.seckill.ordering.payment.attempt.AttemptMapper;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import dev.seckill.ordering.timeline.TimelineStep.Delivery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;

/** Puts together what the ledger has of one order. Nothing is written for the timeline's sake. */
@Service
class TimelineService {

    private final OrderDatabases databases;
    private final EventProperties events;
    private final TimelineMapper timelineMapper;
    private final OrderMapper orderMapper;
    private final AttemptMapper attemptMapper;
    private final PaymentMapper paymentMapper;
    private final RefundMapper refundMapper;
    private final FailedEventMapper failedEventMapper;
    private final AuditMapper auditMapper;

    /** The status is null if the ledger has a payment for this id, and no order. */
    record Timeline(String orderId, @Nullable OrderStatus status, List<TimelineStep> items) {}

    TimelineService(
            OrderDatabases databases,
            EventProperties events,
            TimelineMapper timelineMapper,
            OrderMapper orderMapper,
            AttemptMapper attemptMapper,
            PaymentMapper paymentMapper,
            RefundMapper refundMapper,
            FailedEventMapper failedEventMapper,
            AuditMapper auditMapper) {
        this.databases = databases;
        this.events = events;
        this.timelineMapper = timelineMapper;
        this.orderMapper = orderMapper;
        this.attemptMapper = attemptMapper;
        this.paymentMapper = paymentMapper;
        this.refundMapper = refundMapper;
        this.failedEventMapper = failedEventMapper;
        this.auditMapper = auditMapper;
    }

    Timeline of(Lane lane, OrderId id) {
        List<String> ids = List.of(id.value());
        return databases.read(Workload.OPERATORS, databases.databaseForPayments(lane, id), () -> {
            Optional<Order> order = orderMapper.findAll(OrderMapper.byTable(Stream.of(id))).stream()
                    .findFirst();
            List<RecordedPayment> payments = paymentMapper.ofOrders(ids);
            if (order.isEmpty() && payments.isEmpty()) {
                throw OrderChangeService.notFound();
            }
            List<TimelineStep> steps = new ArrayList<>();
            order.ifPresent(written -> {
                steps.add(TimelineStep.of(id.claimedAt(), TimelineStep.Type.CLAIMED));
                steps.add(TimelineStep.of(requireNonNull(written.createdAt()), TimelineStep.Type.WRITTEN));
            });
            attemptMapper.ofOrders(ids).forEach(attempt -> steps.add(TimelineStep.of(attempt)));
            payments.forEach(payment -> steps.add(TimelineStep.of(payment)));
            refundMapper.ofOrders(ids).forEach(refund -> steps.add(TimelineStep.of(refund)));
            steps.addAll(eventsAndActions(lane, id));
            steps.sort(comparing(TimelineStep::at).thenComparing(TimelineStep::type));
            return new Timeline(id.value(), order.map(Order::status).orElse(null), steps);
        });
    }

    /** The tables are read in the order in which an event passes through them, so that one on its way is neither missed nor called delivered. */
    private List<TimelineStep> eventsAndActions(Lane lane, OrderId id) {
        Map<String, JsonNode> bodies = new LinkedHashMap<>();
        Map<String, TimelineStep> steps = new HashMap<>();
        BiConsumer<String, Function<JsonNode, TimelineStep>> note = (body, toStep) -> {
            JsonNode event = Json.read(body, JsonNode.class);
            if (event.path("orderId").asString("").equals(id.value())) {
                bodies.put(event.path("eventId").asString(), event);
                steps.put(event.path("eventId").asString(), toStep.apply(event));
            }
        };
        List<String> unsent = timelineMapper.inOutbox(id.saleId(), id.value());
        for (TimelineMapper.Batch batch : timelineMapper.published(id.saleId(), id.value())) {
            Delivery delivery = events.urlOf(lane).isEmpty()
                    ? Delivery.PUBLISHED
                    : batch.undelivered() ? Delivery.PENDING : Delivery.DELIVERED;
            Splitter.on('\n')
                    .splitToStream(batch.bodies())
                    .filter(body -> body.contains(id.value()))
                    .forEach(body -> note.accept(body, event -> TimelineStep.of(event, delivery, null)));
        }
        unsent.forEach(body -> note.accept(body, event -> TimelineStep.of(event, Delivery.PENDING, null)));
        failedEventMapper
                .ofSubjects(List.of(id.value()))
                .forEach(failed -> note.accept(
                        failed.body(), event -> TimelineStep.of(event, Delivery.RETRYING, failed.lastError())));

        List<TimelineStep> all = new ArrayList<>();
        for (AuditLog entry : auditMapper.ofTargets(List.of(id.value()))) {
            all.add(TimelineStep.of(entry));
            String eventId =
                    Json.read(entry.details(), JsonNode.class).path("eventId").asString("");
            steps.computeIfPresent(
                    eventId,
                    (same, step) -> TimelineStep.of(requireNonNull(bodies.get(eventId)), Delivery.GIVEN_UP, null));
        }
        bodies.keySet().forEach(eventId -> all.add(requireNonNull(steps.get(eventId))));
        return all;
    }
}
