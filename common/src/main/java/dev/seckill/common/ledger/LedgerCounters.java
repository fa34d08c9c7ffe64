package dev.seckill.common.ledger;

/**
 * The counters on a sale's row in the ledger.
 *
 * @param epoch 0 until the sale is first loaded into Redis
 * @param allocated units in live orders
 * @param received units of this epoch's claims that have reached the ledger, rejected ones too
 * @param rejected this epoch's claims that did not fit
 * @param adjustment the number of the last stock adjustment decided
 */
public record LedgerCounters(long epoch, int stock, int allocated, long received, long rejected, long adjustment) {}
