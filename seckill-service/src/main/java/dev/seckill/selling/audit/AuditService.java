package dev.seckill.selling.audit;

import dev.seckill.common.audit.AuditLog;
import dev.seckill.common.caller.Caller;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import org.springframework.stereotype.Service;

/** Records who changed what in the catalogue, and when. */
@Service
public class AuditService {
    private final CatalogueDatabase catalogue;
    private final AuditMapper mapper;
    private final Clock clock;

    AuditService(CatalogueDatabase catalogue, AuditMapper mapper, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Adds an entry. Call this in the transaction that makes the change, so that both commit or neither does. */
    public void addToTransaction(Caller operator, String action, String target, Object details) {
        addToTransaction(operator.subject(), action, target, details);
    }

    /** Adds an entry in the name of an operator whose call may have ended. */
    public void addToTransaction(String operator, String action, String target, Object details) {
        mapper.insert(AuditLog.of(operator, action, target, details, clock.instant()));
    }

    /** Adds an entry on its own, for work that does not run in a transaction in the operator's lane. */
    public void add(Caller operator, String action, String target, Object details) {
        catalogue.in(
                operator.lane(), () -> mapper.insert(AuditLog.of(operator, action, target, details, clock.instant())));
    }

    /** Keeps who did it and when, and forgets the rest. */
    public void eraseDetailsInTransaction(String actionPrefix, String target) {
        mapper.eraseDetails(actionPrefix, target);
    }
}
