import { h } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { empty, whenLoaded } from "../common/views.js";
import { askAsBuyer, isSignedIn } from "./buyer.js";
import { validity } from "./offer.js";
import { OrderPanel, recheckMillis } from "./order.js";
import { loadingWords, locale, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */

const { a, article, button, div, h1, h2, p, section, small, strong } = tags;

/** @param {{onlyVouchers: boolean}} props */
export function MyOrders({ onlyVouchers }) {
  return section(
    null,
    h1(null, say(onlyVouchers ? "vouchers" : "orders")),
    isSignedIn() ? h(OrdersFrom, { onlyVouchers, cursor: null }) : empty(say("signInFirst")),
  );
}

/**
 * @param {{onlyVouchers: boolean, cursor: string | null}} props
 * @returns {import("preact").VNode}
 */
function OrdersFrom({ onlyVouchers, cursor }) {
  const [showsMore, setShowsMore] = useState(false);
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<Order>>} */
  const page = useLoaded(
    () => askAsBuyer(`/orders?limit=50${cursor ? `&cursor=${cursor}` : ""}`),
    `${cursor}`,
    ({ items }) => recheckMillis(items),
  );
  return whenLoaded(
    page,
    ({ items, next }) => {
      const shown = items.filter((order) => !onlyVouchers || order.redemptionCode);
      return [
        shown.length === 0 && !next && !cursor && empty(say(onlyVouchers ? "noVouchers" : "noOrders")),
        shown.map((order) => h(OrderCard, { key: order.orderId, order, onChange: page.reload })),
        next &&
          (showsMore
            ? h(OrdersFrom, { onlyVouchers, cursor: next })
            : button({ class: "secondary", onClick: () => setShowsMore(true) }, say("more"))),
      ];
    },
    loadingWords,
  );
}

/** @param {{order: Order, onChange: () => void}} props */
function OrderCard({ order, onChange }) {
  /** @type {import("../common/api.js").Sale | null} */
  const sale = useLoaded(() => ask(`/sales/${order.saleId}`), order.saleId).value ?? null;
  return article(
    null,
    div(
      { class: "row apart" },
      h2(null, a({ href: `#/sales/${order.saleId}` }, sale?.title ?? order.saleId), ` × ${order.quantity}`),
      strong(null, money(order.amount, order.currency, locale)),
    ),
    p(null, small({ class: "muted" }, new Date(order.claimedAt).toLocaleString(locale), " · ", order.orderId)),
    sale && validity(sale),
    h(OrderPanel, { order, sale, onChange }),
  );
}
