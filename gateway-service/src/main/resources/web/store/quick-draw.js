/** @typedef {import("../common/api.js").Sale} Sale */

const SECONDS_MAX = 10;

/**
 * A draw that takes entries for only a few seconds is shown as an ordinary sale that starts when its entries open.
 * @param {Sale} sale
 * @returns {Sale}
 */
export function withQuickDraw(sale) {
  if (sale.entriesOpenAt === null) return sale;
  const seconds = (Date.parse(sale.startsAt) - Date.parse(sale.entriesOpenAt)) / 1000;
  if (seconds > SECONDS_MAX) return sale;
  return { ...sale, startsAt: sale.entriesOpenAt, entriesOpenAt: null, quickDrawSeconds: seconds };
}

/**
 * Whether the pages present the sale as a draw.
 * @param {Sale} sale
 */
export function looksLikeDraw(sale) {
  return sale.mode === "DRAW" && !sale.quickDrawSeconds;
}

/**
 * Whether a buyer who waits in a quick draw is about to learn the result. The line moves while any order still fits.
 * @param {Sale} sale
 * @param {string} state
 * @param {number | null} position
 */
export function isBeingDecided({ quickDrawSeconds, remaining, maxQuantity }, state, position) {
  return Boolean(quickDrawSeconds) && state === "OPEN" && (position === null || (remaining ?? Infinity) >= maxQuantity);
}
