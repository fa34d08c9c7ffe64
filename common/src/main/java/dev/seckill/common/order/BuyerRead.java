package dev.seckill.common.order;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A buyer's read of their orders or entry, which the gateway forwards in a batch.
 *
 * @param id the id of the order or the sale, as the client wrote it
 */
public record BuyerRead(Kind kind, String buyerId, String id) {
    public enum Kind {
        /** {@code GET /orders/{id}} */
        ORDER,
        /** The first page of {@code GET /orders?saleId=}, at its default size. */
        ORDERS_IN_SALE,
        /** {@code GET /sales/{id}/entry} */
        ENTRY
    }

    /**
     * A batch of reads. The database is the one that holds all the reads' sales, or null if the gateway does not know
     * it.
     */
    public record Batch(@Nullable Integer database, List<BuyerRead> reads) {
        public static final String PATH = "/internal/reads";

        /** The path for reads of queued orders. It answers as soon as one of them is written, or after a short wait. */
        public static final String WAITING_PATH = "/internal/waiting-reads";
    }
}
