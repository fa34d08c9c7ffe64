package dev.seckill.selling.sale;

import dev.seckill.common.caller.Caller;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.id.Shard;
import dev.seckill.common.json.Json;
import dev.seckill.common.ledger.LedgerApi;
import dev.seckill.common.problem.Code;
import dev.seckill.common.problem.Problem;
import dev.seckill.common.request.IdempotencyKey;
import dev.seckill.common.time.Now;
import dev.seckill.selling.audit.AuditLog;
import dev.seckill.selling.catalogue.Catalogue;
import java.util.List;
import java.util.Optional;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Adds a sale to the catalogue, once for each idempotency key. */
@Component
public class CreateSale {
    private final Catalogue catalogue;
    private final SaleRows rows;
    private final LedgerApi ledger;
    private final AuditLog audit;

    CreateSale(Catalogue catalogue, SaleRows rows, LedgerApi ledger, AuditLog audit) {
        this.audit = audit;
        this.catalogue = catalogue;
        this.rows = rows;
        this.ledger = ledger;
    }

    public Sale create(Caller operator, SaleRequest request, IdempotencyKey key) {
        Lane lane = operator.lane();
        return earlier(lane, request, key).orElseGet(() -> {
            var ref = new SaleRef(lane, SaleIds.next(), shardOf(request), request.buckets());
            try {
                return catalogue.inTransaction(lane, () -> {
                    audit.addToTransaction(operator, "sale.create", ref.id(), request);
                    rows.add(
                            ref,
                            request.stock(),
                            Json.write(request.terms()),
                            Sale.newSeed(),
                            key.value(),
                            request.digest(),
                            Now.instant());
                    return rows.find(ref.id()).orElseThrow().in(lane);
                });
            } catch (DuplicateKeyException e) {
                return earlier(lane, request, key)
                        .orElseThrow(() -> Problem.unavailable("The id that was drawn is taken.")
                                .raise());
            }
        });
    }

    private Optional<Sale> earlier(Lane lane, SaleRequest request, IdempotencyKey key) {
        Optional<SaleRows.Row> row =
                Optional.ofNullable(key.value()).flatMap(value -> catalogue.in(lane, () -> rows.findByKey(value)));
        if (row.isPresent() && !row.get().requestDigest().equals(request.digest())) {
            throw IdempotencyKey.reused();
        }
        return row.map(found -> found.in(lane));
    }

    private Shard shardOf(SaleRequest request) {
        List<Boolean> up = ledger.databasesUp();
        Shard shard = Shard.forProduct(request.terms().productId(), up.size());
        if (!up.get(shard.database())) {
            throw Problem.of(
                            Code.UNAVAILABLE,
                            "Order database " + shard.database() + " is not answering, so the sale was not created.")
                    .raise();
        }
        return shard;
    }
}
