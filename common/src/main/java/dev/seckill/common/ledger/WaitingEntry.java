package dev.seckill.common.ledger;

import org.jspecify.annotations.Nullable;

/**
 * An entry that waits for its turn in a line.
 *
 * @param ticket a hex string by which the line is sorted
 * @param orderId is the same in every claim for this entry, so that it can win only once
 */
public record WaitingEntry(
        String ticket,
        String buyerId,
        String orderId,
        int quantity,
        String reference,
        @Nullable Long maxPrice) {}
