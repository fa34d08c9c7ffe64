package dev.seckill.common.feed;

import dev.seckill.common.json.Json;
import java.util.Optional;

/**
 * An entry of the feed, which is the change log in Redis from which the gateways learn about sales, stock and bans. An
 * entry is JSON, and is named by its kind and its sale.
 */
public sealed interface FeedEntry
        permits SaleSnapshot, StockLevel, HolderFilter, AllowanceMark, BlacklistSnapshot, ArchiveIndex {
    String name();

    /** Parses an entry, or returns empty for a kind that a later release added. */
    static Optional<FeedEntry> read(String name, String json) {
        Class<? extends FeedEntry> type = switch (name.substring(0, name.indexOf(':') + 1)) {
            case SaleSnapshot.PREFIX -> SaleSnapshot.class;
            case StockLevel.PREFIX -> StockLevel.class;
            case HolderFilter.PREFIX -> HolderFilter.class;
            case AllowanceMark.PREFIX -> AllowanceMark.class;
            case BlacklistSnapshot.NAME -> BlacklistSnapshot.class;
            case ArchiveIndex.NAME -> ArchiveIndex.class;
            default -> null;
        };
        return Optional.ofNullable(type).map(known -> Json.read(json, known));
    }
}
