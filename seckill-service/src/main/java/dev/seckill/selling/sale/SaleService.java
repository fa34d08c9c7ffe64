package dev.seckill.selling.sale;

import dev.seckill.common.feed.DrawCommitment;
import dev.seckill.common.feed.SaleSnapshot;
import dev.seckill.common.id.CampaignRef;
import dev.seckill.common.id.Lane;
import dev.seckill.common.id.SaleIds;
import dev.seckill.common.id.SaleRef;
import dev.seckill.common.problem.ErrorCode;
import dev.seckill.common.problem.Problem;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Reads the catalogue's sales and changes their state. */
@Service
public class SaleService {
    private final CatalogueDatabase catalogue;
    private final SaleMapper mapper;
    private final Clock clock;

    SaleService(CatalogueDatabase catalogue, SaleMapper mapper, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.clock = clock;
    }

    /** Finds a sale, including a purged rehearsal or a deleted draft. */
    public Optional<Sale> find(Lane lane, String id) {
        return SaleIds.isWellFormed(id)
                ? catalogue.in(lane, () -> mapper.find(id)).map(row -> row.in(lane))
                : Optional.empty();
    }

    public Sale get(Lane lane, String id) {
        return find(lane, id)
                .filter(sale -> !sale.isPurged())
                .orElseThrow(() -> Problem.of(ErrorCode.SALE_NOT_FOUND).toException());
    }

    public Sale latest(SaleRef sale) {
        return find(sale.lane(), sale.id()).orElseThrow();
    }

    /** Returns the sales whose number is below the given one, and of one campaign unless its id is empty. */
    public List<Sale> newestFirst(Lane lane, String campaignId, long before, int limit) {
        if (!campaignId.isEmpty() && !CampaignRef.isWellFormed(campaignId)) {
            return List.of();
        }
        return catalogue.in(lane, () -> mapper.newestFirst(campaignId, before, limit)).stream()
                .map(row -> row.in(lane))
                .toList();
    }

    public List<SaleVersion> unclosed(Lane lane) {
        return catalogue.in(lane, () -> mapper.versions(false));
    }

    /** Returns the sales that are not closed, apart from those that an import or a rehearsal is still loading. */
    public List<SaleVersion> toReconcile(Lane lane) {
        return catalogue.in(lane, () -> mapper.toReconcile(clock.instant()));
    }

    public List<Sale> running(Lane lane) {
        return catalogue.in(lane, mapper::unclosed).stream()
                .map(row -> row.in(lane))
                .filter(sale -> !sale.hasEndedAt(clock.instant()))
                .toList();
    }

    /** Returns the closed sales that have not been archived. */
    public List<SaleVersion> closed(Lane lane) {
        return catalogue.in(lane, () -> mapper.versions(true));
    }

    public List<Sale> findAll(Lane lane, List<String> ids) {
        return catalogue.in(lane, () -> mapper.selectByIds(ids)).stream()
                .map(row -> row.in(lane))
                .toList();
    }

    /** Call this in a transaction of the lane. */
    public List<Sale> lockAll(Lane lane, List<String> ids) {
        return ids.isEmpty()
                ? List.of()
                : mapper.lockAll(ids).stream().map(row -> row.in(lane)).toList();
    }

    /** Sets the operator state and returns the updated sale. A sale that has ended stays ended. */
    public Sale setState(SaleRef sale, SaleSnapshot.OperatorState position) {
        catalogue.in(sale.lane(), () -> mapper.setState(sale.id(), position));
        return latest(sale);
    }

    /** Marks the sale as closed, unless it has changed since it was read. */
    public void close(Sale sale) {
        catalogue.in(
                sale.ref().lane(),
                () -> mapper.close(sale.ref().id(), sale.snapshot().version()));
    }

    /** Marks the sale as drawn, unless it has changed since it was read, because its start may have moved. */
    public void markDrawn(Sale sale, @Nullable String beaconSignature) {
        catalogue.in(
                sale.ref().lane(),
                () -> mapper.markDrawn(sale.ref().id(), sale.snapshot().version(), beaconSignature));
    }

    /** Records why the sale's draw is late, unless the sale has changed since it was read. */
    public void setBeaconProblem(Sale sale, DrawCommitment.@Nullable BeaconProblem problem) {
        catalogue.in(
                sale.ref().lane(),
                () -> mapper.setBeaconProblem(sale.ref().id(), sale.snapshot().version(), problem));
    }
}
