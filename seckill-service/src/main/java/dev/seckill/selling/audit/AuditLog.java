package dev.seckill.selling.audit;

import dev.seckill.common.audit.AuditEntry;
import dev.seckill.common.caller.Caller;
import dev.seckill.selling.catalogue.Catalogue;
import org.springframework.stereotype.Component;

/** Records who changed what in the catalogue, and when. */
@Component
public class AuditLog {
    private final Catalogue catalogue;
    private final AuditRows rows;

    AuditLog(Catalogue catalogue, AuditRows rows) {
        this.catalogue = catalogue;
        this.rows = rows;
    }

    /** Call it in the transaction that makes the change, so that neither can be without the other. */
    public void addToTransaction(Caller operator, String action, String target, Object details) {
        rows.add(AuditEntry.of(operator, action, target, details));
    }

    /** For work that is no transaction in the operator's lane. */
    public void add(Caller operator, String action, String target, Object details) {
        catalogue.in(operator.lane(), () -> rows.add(AuditEntry.of(operator, action, target, details)));
    }
}
