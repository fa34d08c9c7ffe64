package dev.seckill.selling.audit;

import dev.seckill.common.audit.AuditFilter;
import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.page.Page;
import dev.seckill.common.page.PageRequest;
import dev.seckill.common.web.CalledBy;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.util.RawValue;

/** Reads the audit log. Entries about orders are stored in the order databases and are merged in here. */
@RestController
class AuditController {
    private final CatalogueDatabase catalogue;
    private final AuditMapper mapper;
    private final LedgerApi ledger;

    record View(String id, Instant at, String operator, String action, String target, RawValue details) {}

    AuditController(CatalogueDatabase catalogue, AuditMapper mapper, LedgerApi ledger) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.ledger = ledger;
    }

    @GetMapping("/api/v1/admin/audit-log")
    @CalledBy(Caller.Kind.OPERATOR)
    Page<View> list(
            Lane lane,
            @RequestParam(defaultValue = "") String operator,
            @RequestParam(defaultValue = "") String action,
            @RequestParam(defaultValue = "") String target,
            PageRequest page) {
        var filter = new AuditFilter(operator, action, target);
        // A tester can open or purge the rehearsal of a real sale, but may never write to the real lane's log.
        List<AuditLog> ofTesters = lane == Lane.REAL
                ? catalogue.in(Lane.SHADOW, () -> mapper.ofRehearsals(filter, page.before(), page.rowsToFetch()))
                : List.of();
        Stream<AuditLog> entries = Stream.of(
                        catalogue.in(lane, () -> mapper.newestFirst(filter, page.before(), page.rowsToFetch())),
                        ledger.auditLog(lane, page.before(), page.rowsToFetch(), operator, action, target),
                        ofTesters)
                .flatMap(List::stream);
        return page.newestFirst(entries, AuditLog::id)
                .map(entry -> new View(
                        entry.id(),
                        entry.at(),
                        entry.operator(),
                        entry.action(),
                        entry.target(),
                        new RawValue(entry.details())));
    }
}
