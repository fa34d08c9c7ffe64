import { useState } from "preact/hooks";
import { useLoaded, useReturn } from "../common/hooks.js";
import { askAsBuyer } from "./buyer.js";
import { now } from "./clock.js";

/** @typedef {import("./order.js").KnownOrder} KnownOrder */

/**
 * The buyer's orders in one sale, newest first. They are looked up once, and not at all by a page that was opened
 * before the start, so the opening itself sends no reads.
 * @param {import("../common/api.js").Sale} sale
 */
export function useOwnOrders(sale) {
  const [orders, setOrders] = useState(/** @type {KnownOrder[]} */ ([]));
  const [lookups, setLookups] = useState(now() < Date.parse(sale.startsAt) ? 0 : 1);

  /** @param {KnownOrder[]} news */
  const update = (...news) => setOrders((known) => merged(known, news));
  const lookup = useLoaded(async () => {
    if (lookups > 0) update(...(await askAsBuyer(`/orders?saleId=${sale.id}&limit=20`)).items);
    return true;
  }, `${lookups}`);
  const lookUpAgain = () => setLookups((count) => count + 1);
  useReturn(() => orders.length > 0 && lookUpAgain());

  return {
    orders,
    lookup,
    update,
    lookUpAgain,
    /** @param {string} orderId */
    addQueued: (orderId) => setOrders((known) => merged([{ orderId, status: "QUEUED" }], known)),
  };
}

/**
 * @param {KnownOrder[]} older
 * @param {KnownOrder[]} newer
 */
function merged(older, newer) {
  const byId = new Map([...older, ...newer].map((order) => [order.orderId, order]));
  return [...byId.values()].sort((one, other) => claimTime(other) - claimTime(one));
}

/** @param {KnownOrder} order */
function claimTime(order) {
  return "claimedAt" in order ? Date.parse(order.claimedAt) : Number.MAX_SAFE_INTEGER;
}
