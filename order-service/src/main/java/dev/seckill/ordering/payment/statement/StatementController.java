package dev.seckill.ordering.payment.statement;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.common.request.TimeParser;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.RequestBodyReader;
import dev.seckill.ordering.audit.AuditMapper;
import dev.seckill.ordering.shard.DatabaseId;
import dev.seckill.ordering.shard.OrderDatabases;
import dev.seckill.ordering.shard.Workload;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Takes a provider's statement from an operator. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class StatementController {

    private final StatementService statements;
    private final OrderDatabases databases;
    private final AuditMapper auditMapper;
    private final Clock clock;

    /** Only one statement is read at a time, because each is held in memory. */
    private final Semaphore reading = new Semaphore(1);

    StatementController(StatementService statements, OrderDatabases databases, AuditMapper auditMapper, Clock clock) {
        this.statements = statements;
        this.databases = databases;
        this.auditMapper = auditMapper;
        this.clock = clock;
    }

    @PostMapping(BodyLimits.STATEMENTS)
    StatementReport compare(
            Caller operator,
            @RequestParam(defaultValue = "") String provider,
            @RequestParam Optional<String> from,
            @RequestParam Optional<String> to,
            HttpServletRequest request) {
        StatementFormat format = StatementFormat.of(provider);
        Optional<Instant> start = TimeParser.parameter("from", from);
        Optional<Instant> end = TimeParser.parameter("to", to);
        if (!Uninterruptibles.tryAcquireUninterruptibly(reading, Duration.ofSeconds(3))) {
            throw Problem.of(ErrorCode.UNAVAILABLE, "Another statement is being compared. Try again.")
                    .toException();
        }
        try {
            List<StatementLine> lines =
                    StatementReader.read(format, RequestBodyReader.read(request, BodyLimits.UPLOAD_BYTES_MAX));
            StatementReport report = statements.compare(
                    operator.lane(), format.provider(), lines, StatementPeriod.of(start, end, lines, format.zone()));
            databases.write(Workload.OPERATORS, new DatabaseId(operator.lane(), 0), () -> {
                auditMapper.insert(AuditLog.of(
                        operator,
                        "statement.compare",
                        "",
                        Map.of("provider", report.provider(), "rows", report.rows(), "matched", report.matched()),
                        clock.instant()));
                return report;
            });
            return report;
        } finally {
            reading.release();
        }
    }
}
