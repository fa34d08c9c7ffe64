package dev.seckill.selling.blacklist;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.Imports;
import dev.seckill.common.time.Now;
import dev.seckill.common.web.Bodies;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.catalogue.Catalogue;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Adds a file of bans: all of it, or none. */
@RestController
@CalledBy(Caller.Kind.OPERATOR)
class ImportRoute {
    /** Every gateway keeps each range in memory, where a buyer or a single address takes two bytes. */
    private static final int RANGES_MAX = 100_000;

    private final Catalogue catalogue;
    private final BlacklistRows rows;
    private final JdbcTemplate sql;
    private final CopyBlacklist copies;
    private final AuditLog audit;

    /** One at a time, since each holds its file in memory. */
    private final Semaphore turn = new Semaphore(1);

    record Imported(
            int added,
            int unchanged,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> ignoredColumns) {}

    ImportRoute(Catalogue catalogue, BlacklistRows rows, JdbcTemplate sql, CopyBlacklist copies, AuditLog audit) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.sql = sql;
        this.copies = copies;
        this.audit = audit;
    }

    @PostMapping(Imports.PATH)
    Imported importFile(Caller operator, HttpServletRequest request) throws IOException {
        if (!Uninterruptibles.tryAcquireUninterruptibly(turn, Duration.ofSeconds(3))) {
            throw Problem.of(Code.UNAVAILABLE, "Another import is under way. Try again.")
                    .raise();
        }
        try {
            var file = new BlacklistFile(Bodies.read(request, Imports.BYTES_MAX));
            Imported imported = catalogue.inTransaction(operator.lane(), () -> add(operator, file));
            copies.hurry(operator.lane());
            return imported;
        } finally {
            turn.release();
        }
    }

    private Imported add(Caller operator, BlacklistFile file) {
        var bans = new AddBans(sql, rows.lockRevision());
        file.forEach(bans::add);
        bans.flush();
        if (bans.added() > 0 && rows.countRangesInForce(Now.instant()) > RANGES_MAX) {
            throw Problem.invalid("body", "would take the blacklist past its limit of " + RANGES_MAX + " CIDR ranges")
                    .raise();
        }
        rows.setRevision(bans.revision());
        var imported = new Imported(bans.added(), bans.unchanged(), file.ignoredColumns());
        audit.addToTransaction(
                operator, "blacklist.import", "", Map.of("added", bans.added(), "unchanged", bans.unchanged()));
        return imported;
    }
}
