package dev.seckill.selling.blacklist;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.BodyLimits;
import dev.seckill.common.web.CalledBy;
import dev.seckill.common.web.RequestBodyReader;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Imports a file of bans atomically: either all of them are added or none is. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class BlacklistImportController {
    /**
     * Ranges are limited because every gateway keeps each one in memory, whereas a buyer or single address takes two
     * bytes.
     */
    private static final int RANGES_MAX = 100_000;

    private static final Duration PUBLISH_WAIT_MAX = Duration.ofMinutes(3);

    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final JdbcTemplate sql;
    private final BlacklistPublisher publisher;
    private final AuditService audit;
    private final Clock clock;

    /** Only one import runs at a time, because each holds its file in memory. */
    private final Semaphore importing = new Semaphore(1);

    record Imported(
            int added,
            int unchanged,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns) {}

    BlacklistImportController(
            CatalogueDatabase catalogue,
            BlacklistMapper mapper,
            JdbcTemplate sql,
            BlacklistPublisher publisher,
            AuditService audit,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.sql = sql;
        this.publisher = publisher;
        this.audit = audit;
        this.clock = clock;
    }

    @PostMapping(BodyLimits.BLACKLIST_IMPORT)
    Imported importFile(Caller operator, HttpServletRequest request) throws IOException {
        if (!Uninterruptibles.tryAcquireUninterruptibly(importing, Duration.ofSeconds(3))) {
            throw Problem.of(ErrorCode.UNAVAILABLE, "Another import is under way. Try again.")
                    .toException();
        }
        try {
            var file = new BlacklistFile(RequestBodyReader.read(request, BodyLimits.UPLOAD_BYTES_MAX));
            Imported imported = catalogue.inTransaction(operator.lane(), () -> add(operator, file));
            publisher.publish(operator.lane(), PUBLISH_WAIT_MAX);
            return imported;
        } finally {
            importing.release();
        }
    }

    private Imported add(Caller operator, BlacklistFile file) {
        var bans = new BanBatchWriter(sql, mapper.lockRevision(), clock.instant());
        file.forEach(bans::add);
        bans.flush();
        if (bans.added() > 0 && mapper.countRangesInForce(clock.instant()) > RANGES_MAX) {
            throw Problem.invalid("body", "would take the blacklist past its limit of " + RANGES_MAX + " CIDR ranges")
                    .toException();
        }
        mapper.setRevision(bans.revision());
        var imported = new Imported(bans.added(), bans.unchanged(), file.ignoredColumns());
        audit.addToTransaction(
                operator, "blacklist.import", "", Map.of("added", bans.added(), "unchanged", bans.unchanged()));
        return imported;
    }
}
