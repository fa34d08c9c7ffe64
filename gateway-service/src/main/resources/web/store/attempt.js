import { newKey, pause, Problem } from "../common/api.js";
import { askAsBuyer } from "./buyer.js";
import { now } from "./clock.js";

/** @typedef {{route: "claims" | "entry", quantity: number, key: string}} Attempt */

const TRIES = 8;
const OPENING_MILLIS = 3000;
const SPREAD_MILLIS = 400;

/**
 * An attempt whose outcome this tab has not learnt, perhaps because it was reloaded.
 * @param {string} saleId
 * @returns {Attempt | null}
 */
export function unfinished(saleId) {
  return JSON.parse(sessionStorage.getItem(storedAs(saleId)) ?? "null");
}

/**
 * Sends a claim or an entry until its outcome is known. Every try is the same request, so it cannot win twice.
 * @param {import("../common/api.js").Sale} sale
 * @param {Omit<Attempt, "key">} wanted
 * @param {() => void} onRetry
 */
export async function attempt(sale, wanted, onRetry) {
  const { route, quantity, key } = { ...wanted, key: unfinished(sale.id)?.key ?? newKey() };
  sessionStorage.setItem(storedAs(sale.id), JSON.stringify({ route, quantity, key }));
  const isOpening = () => Math.abs(now() - Date.parse(sale.startsAt)) < OPENING_MILLIS;
  if (isOpening()) await pause(Math.random() * SPREAD_MILLIS);
  for (let tries = 1; ; tries++) {
    const problem = await askAsBuyer(`/sales/${sale.id}/${route}`, {
      method: "POST",
      json: { quantity },
      headers: { "Idempotency-Key": key },
    }).then(() => null, Problem.from);
    const isEarly = problem?.code === "NOT_STARTED" && isOpening();
    if (!problem || !(problem.isWorthRetrying || isEarly)) {
      sessionStorage.removeItem(storedAs(sale.id));
      // That is how a try learns that an earlier one has won.
      if (!problem || problem.code === "ALREADY_PURCHASED") return;
      throw problem;
    }
    if (tries === TRIES) throw problem;
    onRetry();
    await pause((isEarly ? 0 : problem.retryAfterSeconds * 1000) + (1 + Math.random()) * SPREAD_MILLIS);
  }
}

/** @param {string} saleId */
function storedAs(saleId) {
  return `seckill.attempt.${saleId}`;
}
