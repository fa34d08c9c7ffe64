package dev.seckill.ordering.event.resend;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.web.CalledBy;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.sale.SaleDirectory;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import java.time.Clock;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Lets an operator have a sale's events sent again, for a shop that has lost them. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class EventResendController {
    private final SaleDirectory sales;
    private final OrderDatabases databases;
    private final EventResendMapper resendMapper;
    private final AuditMapper auditMapper;
    private final Clock clock;

    EventResendController(
            SaleDirectory sales,
            OrderDatabases databases,
            EventResendMapper resendMapper,
            AuditMapper auditMapper,
            Clock clock) {
        this.sales = sales;
        this.databases = databases;
        this.resendMapper = resendMapper;
        this.auditMapper = auditMapper;
        this.clock = clock;
    }

    /** Stores the request for {@link EventResendTask}. A second request starts again from the sale's first event. */
    @PostMapping("/api/v1/admin/sales/{id}/events/resend")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Map<String, Long> resend(Caller operator, @PathVariable String id) {
        SaleRef sale = sales.find(Workload.OPERATORS, operator.lane(), id);
        return databases.write(Workload.OPERATORS, DatabaseId.of(sale), () -> {
            EventResendMapper.Logged logged = resendMapper.logged(sale.id());
            resendMapper.start(sale.id(), logged.lastNumber());
            Map<String, Long> reply = Map.of("events", logged.events());
            auditMapper.insert(AuditLog.of(operator, "sale.resend-events", sale.id(), reply, clock.instant()));
            return reply;
        });
    }
}
