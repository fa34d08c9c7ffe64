package dev.seckill.selling.audit;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.catalogue.Catalogue;
import java.time.Instant;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.util.RawValue;

/** Reads the audit log. What was done to orders is kept in the order databases, and merged in here. */
@RestController
class AuditRoute {
    private final Catalogue catalogue;
    private final AuditRows rows;
    private final LedgerApi ledger;

    record View(String id, Instant at, String operator, String action, String target, RawValue details) {}

    AuditRoute(Catalogue catalogue, AuditRows rows, LedgerApi ledger) {
        this.catalogue = catalogue;
        this.rows = rows;
        this.ledger = ledger;
    }

    @GetMapping("/api/v1/admin/audit-log")
    @CalledBy(Caller.Kind.OPERATOR)
    Page<View> list(Lane lane, PageRequest page) {
        Stream<AuditEntry> entries = Stream.concat(
                catalogue.in(lane, () -> rows.newestFirst(page.before(), page.rowsToFetch())).stream(),
                ledger.auditLog(lane, page.before(), page.rowsToFetch()).stream());
        return page.newestFirst(entries, AuditEntry::id)
                .map(entry -> new View(
                        entry.id(),
                        entry.at(),
                        entry.operator(),
                        entry.action(),
                        entry.target(),
                        new RawValue(entry.details())));
    }
}
