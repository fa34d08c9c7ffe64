package dev.seckill.common.ledger;

/**
 * An entry that waits for its turn.
 *
 * @param ticket in hex; the line is in the order of these
 * @param orderId the same in every claim for the entry, so that it can win only once
 */
public record Waiter(String ticket, String buyerId, String orderId, int quantity, String reference) {}
