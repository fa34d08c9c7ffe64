import { ownKey } from "./buyer.js";

const IDS_MAX = 100;

/**
 * A short list of ids that this browser keeps for the present buyer.
 * @param {string} name
 */
function rememberedIds(name) {
  /** @returns {string[]} */
  const all = () => JSON.parse(localStorage.getItem(ownKey(name)) ?? "[]");
  return {
    all,
    /**
     * @param {string} id
     * @param {boolean} isKept
     */
    keep(id, isKept) {
      const others = all().filter((other) => other !== id);
      localStorage.setItem(ownKey(name), JSON.stringify(isKept ? [...others, id].slice(-IDS_MAX) : others));
    },
  };
}

/** The sales whose line the buyer has entered. */
export const enteredSales = rememberedIds("entered");

/** The orders that were accepted and have not been seen written. The list of all orders does not have them yet. */
export const queuedOrders = rememberedIds("queued");
