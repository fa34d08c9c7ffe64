import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLoaded, useReturn } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { dateAndTime } from "../common/time.js";
import { empty, nameOf, whenLoaded } from "../common/views.js";
import { askAsBuyer, isSignedIn, loginLink } from "./buyer.js";
import { validity } from "./offer.js";
import { OrderPanel } from "./order.js";
import { queuedOrders } from "./remembered.js";
import { loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */
/** @typedef {import("./order.js").KnownOrder} KnownOrder */

const { a, article, button, div, h1, h2, p, section, small, strong } = tags;

/** @param {{onlyVouchers: boolean}} props */
export function MyOrders({ onlyVouchers }) {
  return section(
    null,
    h1(null, say(onlyVouchers ? "vouchers" : "orders")),
    isSignedIn()
      ? h(OrdersFrom, { onlyVouchers, cursor: null })
      : p({ class: "empty" }, loginLink() ? a({ href: loginLink() }, say("signInFirst")) : say("signInFirst")),
  );
}

/**
 * @param {{onlyVouchers: boolean, cursor: string | null}} props
 * @returns {import("preact").VNode}
 */
function OrdersFrom({ onlyVouchers, cursor }) {
  const [showsMore, setShowsMore] = useState(false);
  const [queued] = useState(() =>
    (onlyVouchers || cursor ? [] : queuedOrders.all().reverse()).map(
      (orderId) => /** @type {KnownOrder} */ ({ orderId, status: "QUEUED" }),
    ),
  );
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<Order>>} */
  const page = useLoaded(() => askAsBuyer(`/orders?limit=50${cursor ? `&cursor=${cursor}` : ""}`), `${cursor}`);
  useReturn(page.reload);
  const card = (/** @type {KnownOrder} */ listed) => h(OrderCard, { key: listed.orderId, listed });
  return div(
    null,
    queued.filter(({ orderId }) => !page.value?.items.some((order) => order.orderId === orderId)).map(card),
    whenLoaded(
      page,
      ({ items, next }) => {
        const shown = items.filter((order) => !onlyVouchers || order.redemptionCode);
        return [
          shown.length + queued.length === 0 &&
            !next &&
            !cursor &&
            empty(say(onlyVouchers ? "noVouchers" : "noOrders")),
          shown.map(card),
          next &&
            (showsMore
              ? h(OrdersFrom, { key: next, onlyVouchers, cursor: next })
              : button({ class: "secondary", onClick: () => setShowsMore(true) }, say("more"))),
        ];
      },
      loadingWords,
    ),
  );
}

/** @param {{listed: KnownOrder}} props */
function OrderCard({ listed }) {
  const [order, setOrder] = useState(listed);
  useEffect(() => setOrder(listed), [listed]);
  return article(
    null,
    "amount" in order && [
      div(
        { class: "row apart" },
        h2(null, a({ href: `#/sales/${order.saleId}` }, nameOf(order)), ` × ${order.quantity}`),
        strong(null, money(order.amount, order.currency)),
      ),
      p(null, small({ class: "muted" }, dateAndTime(order.claimedAt), " · ", order.orderId)),
      validity(order),
    ],
    h(OrderPanel, { order, onChange: setOrder }),
  );
}
