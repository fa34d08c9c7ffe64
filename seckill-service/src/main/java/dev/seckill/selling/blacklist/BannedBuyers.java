package dev.seckill.selling.blacklist;

import dev.seckill.common.id.Lane;
import dev.seckill.common.time.Now;
import dev.seckill.selling.catalogue.Catalogue;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Reads the catalogue itself, since a copy that is being restored could let a banned buyer win. */
@Component
public class BannedBuyers {
    private final Catalogue catalogue;
    private final BlacklistRows rows;

    BannedBuyers(Catalogue catalogue, BlacklistRows rows) {
        this.catalogue = catalogue;
        this.rows = rows;
    }

    public Set<String> among(Lane lane, List<String> buyerIds) {
        return Set.copyOf(catalogue.in(lane, () -> rows.bannedAmong(buyerIds, Now.instant())));
    }
}
