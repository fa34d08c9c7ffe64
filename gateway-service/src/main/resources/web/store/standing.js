import { useState } from "preact/hooks";
import { Problem } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { askAsBuyer } from "./buyer.js";
import { enteredSales } from "./remembered.js";

/** @typedef {{status: string, position: number | null, orderId: string | null, askAgainInSeconds: number | null}} Standing */

const MAX_INTERVAL_MILLIS = 10_000;

/**
 * The buyer's place in a sale's line. It is read only if this browser has entered the sale. In another browser the
 * buyer can enter again, which keeps their place.
 * @param {import("../common/api.js").Sale} sale
 * @param {boolean} hasEnded
 */
export function useStanding(sale, hasEnded) {
  const route = `/sales/${sale.id}/entry`;
  const [changes, setChanges] = useState(0);

  /** @returns {Promise<Standing | null>} */
  async function read() {
    if (!enteredSales.all().includes(sale.id)) return null;
    try {
      return await askAsBuyer(route);
    } catch (failure) {
      if (Problem.from(failure).status !== 404) throw failure;
      enteredSales.keep(sale.id, false);
      return null;
    }
  }

  /** @param {boolean} hasEntered */
  function change(hasEntered) {
    enteredSales.keep(sale.id, hasEntered);
    setChanges((count) => count + 1);
  }

  return {
    standing: useLoaded(read, `${changes}`, (standing) => intervalAfter(standing, hasEnded)),
    follow: () => change(true),
    leave: () => askAsBuyer(route, { method: "DELETE" }).then(() => change(false)),
  };
}

/**
 * @param {Standing | null} standing
 * @param {boolean} hasEnded
 */
function intervalAfter(standing, hasEnded) {
  // A buyer who has lost keeps their place, and still wins if the shop adds units.
  if (standing?.status === "LOST") return hasEnded ? null : { millis: MAX_INTERVAL_MILLIS, maxMillis: 30_000 };
  return standing?.askAgainInSeconds
    ? { millis: standing.askAgainInSeconds * 1000, maxMillis: MAX_INTERVAL_MILLIS }
    : null;
}
