package dev.seckill.selling.blacklist;

import dev.seckill.common.id.Lane;
import dev.seckill.selling.catalogue.CatalogueDatabase;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Service;

/**
 * Finds banned buyers directly in the catalogue, because a copy that is still being restored could let one of them win.
 */
@Service
public class BannedBuyerService {
    private final CatalogueDatabase catalogue;
    private final BlacklistMapper mapper;
    private final Clock clock;

    BannedBuyerService(CatalogueDatabase catalogue, BlacklistMapper mapper, Clock clock) {
        this.catalogue = catalogue;
        this.mapper = mapper;
        this.clock = clock;
    }

    public Set<String> among(Lane lane, List<String> buyerIds) {
        return Set.copyOf(catalogue.in(lane, () -> mapper.bannedAmong(buyerIds, clock.instant())));
    }
}
