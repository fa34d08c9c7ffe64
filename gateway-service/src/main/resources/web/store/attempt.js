import { newKey, pause, Problem } from "../common/api.js";
import { askAsBuyer, ownKey } from "./buyer.js";
import { now } from "./clock.js";

/** @typedef {{route: "claims" | "entry", quantity: number, maxPrice: number}} Wanted */

/**
 * An attempt whose outcome this tab has not learnt. It goes on by itself only until `resumesUntil`.
 * @typedef {Wanted & {key: string, resumesUntil: number}} Attempt
 */

/**
 * @typedef {object} Outcome
 * @property {{orderId?: string}} [accepted] the reply to the try that was accepted
 * @property {Problem} [refusal] the answer to the last try, if none was accepted
 * @property {boolean} isInDoubt whether a try may have taken effect unseen
 */

const TRIES = 8;
const OPENING_MILLIS = 3000;
const SPREAD_MILLIS = 400;
const RESUME_MILLIS = 30_000;

/**
 * What the buyer was asking for when the page was reloaded a moment ago. An attempt that has given up needs a new tap.
 * @param {string} saleId
 * @returns {Wanted | null}
 */
export function interrupted(saleId) {
  const earlier = unfinished(storedAs(saleId));
  return earlier && now() < earlier.resumesUntil ? earlier : null;
}

/**
 * Sends a claim or an entry until its outcome is known. Every try has the same key, so it cannot win twice.
 * @param {import("../common/api.js").Sale} sale
 * @param {Wanted} wanted
 * @param {import("./pass.js").Pass} pass
 * @param {(cause: Problem) => void} onRetry
 * @returns {Promise<Outcome>}
 */
export async function attempt(sale, { route, quantity, maxPrice }, pass, onRetry) {
  const name = storedAs(sale.id);
  const earlier = unfinished(name);
  const key = earlier?.key ?? newKey();
  const keep = (/** @type {number} */ resumesUntil) =>
    sessionStorage.setItem(name, JSON.stringify({ route, quantity, maxPrice, key, resumesUntil }));
  const isOpening = () => Math.abs(now() - Date.parse(sale.startsAt)) < OPENING_MILLIS;
  if (isOpening()) await pause(Math.random() * SPREAD_MILLIS);
  let isInDoubt = earlier !== null;
  let hasReplacedPass = false;
  for (let tries = 1; ; tries++) {
    keep(now() + RESUME_MILLIS);
    try {
      const accepted = await askAsBuyer(`/sales/${sale.id}/${route}`, {
        method: "POST",
        json: { quantity, maxPrice },
        headers: { "Idempotency-Key": key, ...(await pass.headers()) },
      });
      sessionStorage.removeItem(name);
      return { accepted, isInDoubt: false };
    } catch (failure) {
      const refusal = Problem.from(failure);
      const isEarly = refusal.code === "NOT_STARTED" && isOpening();
      const needsPass = refusal.code === "CHALLENGE_REQUIRED";
      if (needsPass) pass.discard();
      if (needsPass && !hasReplacedPass && tries < TRIES) {
        hasReplacedPass = true;
        continue;
      }
      const isFinal = !refusal.isWorthRetrying && !isEarly;
      isInDoubt ||= refusal.isInDoubt;
      if (isFinal || tries === TRIES) {
        if (isFinal || !isInDoubt) sessionStorage.removeItem(name);
        else keep(0);
        return { refusal, isInDoubt };
      }
      onRetry(refusal);
      await pause((isEarly ? 0 : refusal.retryAfterSeconds * 1000) + (1 + Math.random()) * SPREAD_MILLIS);
    }
  }
}

/**
 * @param {string} name
 * @returns {Attempt | null}
 */
function unfinished(name) {
  return JSON.parse(sessionStorage.getItem(name) ?? "null");
}

/** @param {string} saleId */
function storedAs(saleId) {
  return ownKey(`attempt.${saleId}`);
}
