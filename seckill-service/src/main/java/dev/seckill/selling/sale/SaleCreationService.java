package dev.seckill.selling.sale;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.selling.audit.AuditService;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Service;

/** Adds a sale to the catalogue, once for each idempotency key. */
@Service
public class SaleCreationService {
    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final LedgerApi ledger;
    private final AuditService audit;
    private final Clock clock;

    SaleCreationService(
            CatalogueDatabase catalogue, SaleMapper mapper, LedgerApi ledger, AuditService audit, Clock clock) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.ledger = ledger;
        this.clock = clock;
    }

    public Sale create(Caller operator, SaleRequest request, IdempotencyKey key) {
        Lane lane = operator.lane();
        return earlier(lane, request, key).orElseGet(() -> {
            var ref = new SaleRef(lane, SaleIds.next(), shardOf(request), request.buckets());
            try {
                return catalogue.inTransaction(lane, () -> {
                    audit.addToTransaction(operator, "sale.create", ref.id(), request);
                    mapper.add(
                            ref,
                            request.stock(),
                            Json.write(request.terms()),
                            Sale.newSeed(),
                            key.value(),
                            request.digest(),
                            clock.instant());
                    return mapper.find(ref.id()).orElseThrow().in(lane);
                });
            } catch (DuplicateKeyException e) {
                return earlier(lane, request, key)
                        .orElseThrow(() -> Problem.unavailable("The id that was drawn is taken.")
                                .toException());
            }
        });
    }

    private Optional<Sale> earlier(Lane lane, SaleRequest request, IdempotencyKey key) {
        Optional<SaleRow> row =
                Optional.ofNullable(key.value()).flatMap(value -> catalogue.in(lane, () -> mapper.findByKey(value)));
        if (row.isPresent() && !row.get().requestDigest().equals(request.digest())) {
            throw IdempotencyKey.reused();
        }
        return row.map(found -> found.in(lane));
    }

    private Shard shardOf(SaleRequest request) {
        List<Boolean> up = TimeoutRetry.call(ledger::databasesUp);
        Shard shard = Shard.forProduct(request.terms().offer().productId(), up.size());
        if (!up.get(shard.database())) {
            throw Problem.of(
                            ErrorCode.UNAVAILABLE,
                            "Order database " + shard.database() + " is not answering, so the sale was not created.")
                    .toException();
        }
        return shard;
    }
}
