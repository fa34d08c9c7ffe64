package dev.seckill.common.ledger;

import dev.seckill.common.id.Lane;

/** An operator's request to cancel all of a buyer's unpaid orders. */
public record BuyerCancellation(Lane lane, String operator, String buyerId, String reason) {}
