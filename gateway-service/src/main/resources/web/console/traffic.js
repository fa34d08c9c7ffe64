/** @typedef {{requests: number, outcomes: Record<string, number>, layers: Record<string, number>, replyMillis: Record<string, number>}} Funnel */
/** @typedef {{time: number, requests: number, accepted: number, median: number | null, slowest: number | null}} Second */

const SECONDS_KEPT = 120;

/** Gateways report once a second, out of step with these readings, so a shorter span would show false peaks. */
const READINGS_PER_SPAN = 3;

/** Turns a sale's running totals into rates. */
export class Traffic {
  /** @type {{time: number, funnel: Funnel}[]} */
  #readings = [];

  /** @type {Second[]} */
  seconds = [];

  /** @param {Funnel} funnel */
  add(funnel) {
    const time = Date.now() / 1000;
    const [before] = this.#readings;
    this.#readings = [...this.#readings, { time, funnel }].slice(-READINGS_PER_SPAN);
    if (!before) return;
    const rate = (/** @type {(funnel: Funnel) => number} */ total) =>
      Math.max(0, Math.round((total(funnel) - total(before.funnel)) / (time - before.time)));
    const replies = Object.entries(funnel.replyMillis).map(([bound, total]) => [
      Number(bound),
      total - before.funnel.replyMillis[bound],
    ]);
    const second = {
      time,
      requests: rate(({ requests }) => requests),
      accepted: rate(acceptedIn),
      median: percentile(replies, 0.5),
      slowest: percentile(replies, 0.99),
    };
    this.seconds = [...this.seconds, second].slice(-SECONDS_KEPT);
  }
}

/** @param {Funnel} funnel */
export function acceptedIn({ outcomes }) {
  return outcomes.ACCEPTED + outcomes.ENTERED;
}

/**
 * @param {number[][]} replies each a bound in milliseconds, and how many replies came within it and not the one before
 * @param {number} share
 */
function percentile(replies, share) {
  let left = share * replies.reduce((sum, [, count]) => sum + count, 0);
  return left > 0 ? (replies.find(([, count]) => (left -= count) <= 0)?.[0] ?? null) : null;
}
