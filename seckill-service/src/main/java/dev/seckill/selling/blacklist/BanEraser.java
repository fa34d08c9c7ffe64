package dev.seckill.selling.blacklist;

import dev.seckill.common.id.Lane;
import dev.seckill.common.id.RandomText;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads and erases what the blacklist has about a buyer. A ban in force stays, or erasure would be a way out of it. */
@Service
public class BanEraser {

    private static final Duration PUBLISH_WAIT_MAX = Duration.ofSeconds(20);

    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final BlacklistPublisher publisher;
    private final AuditService audit;
    private final Clock clock;

    public record OwnBan(
            String id,
            @Nullable String reason,
            Instant createdAt,
            @Nullable Instant expiresAt,
            boolean inForce) {}

    BanEraser(
            CatalogueDatabase catalogue,
            BlacklistMapper mapper,
            BlacklistPublisher publisher,
            AuditService audit,
            Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.publisher = publisher;
        this.audit = audit;
        this.clock = clock;
    }

    public Optional<OwnBan> find(Lane lane, String buyerId) {
        return catalogue
                .in(lane, () -> mapper.ofBuyer(buyerId))
                .map(ban -> new OwnBan(
                        ban.id().toString(), ban.reason(), ban.createdAt(), ban.expiresAt(), isInForce(ban)));
    }

    /** Returns whether a ban stays. The audit log forgets the buyer either way. */
    public boolean erase(Lane lane, String buyerId) {
        Optional<BlacklistEntry> found = catalogue.inTransaction(lane, () -> {
            long revision = mapper.lockRevision();
            mapper.ofBuyer(buyerId).ifPresent(ban -> {
                audit.eraseDetailsInTransaction("blacklist.", ban.id().toString());
                if (!ban.lifted() && !isInForce(ban)) {
                    mapper.lift(ban.id(), revision + 1);
                    mapper.setRevision(revision + 1);
                }
            });
            return mapper.ofBuyer(buyerId);
        });
        if (found.isEmpty() || !found.get().lifted()) {
            return found.isPresent();
        }
        // Redis removes a lifted ban by its value, so the value must stay until that has happened.
        BlacklistEntry lifted = found.get();
        publisher.publish(lane, PUBLISH_WAIT_MAX);
        if (publisher.revisionInRedis(lane) < lifted.revision()) {
            throw Problem.unavailable("The blacklist has not reached Redis yet.")
                    .toException();
        }
        return catalogue.in(
                        lane,
                        () -> mapper.eraseLifted(lifted.id(), lifted.revision(), "erased-" + RandomText.lowerCase(24)))
                == 0;
    }

    private boolean isInForce(BlacklistEntry ban) {
        return !ban.lifted() && ban.endMillis() > clock.millis();
    }
}
