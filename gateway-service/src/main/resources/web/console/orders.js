import { h } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { whenLoaded } from "../common/views.js";
import { Confirm, Form } from "./form.js";
import { refundColumns } from "./money.js";
import { admin, may, post } from "./operator.js";
import { exportButton, grid, heading, loadingWords, Paged, stateBadge, when } from "./parts.js";

/** @typedef {import("../common/api.js").Order} Order */

const { a, article, h2, section, small } = tags;

/** @type {import("./form.js").Field} */
const REASON = { name: "reason", label: "Reason" };

export function FindOrders() {
  const [search, setSearch] = useState(/** @type {Record<string, string> | null} */ (null));
  const fields = [
    { name: "by", label: "Search by", choices: { buyerId: "Buyer id", orderId: "Order id" } },
    { name: "id", label: "Id", required: true },
  ];
  return section(
    null,
    heading("Orders"),
    article(
      null,
      h(Form, { groups: { "": fields }, submit: "Search", save: async (values, key) => setSearch({ ...values, key }) }),
    ),
    search?.by === "buyerId" &&
      h(Paged, {
        key: search.key,
        name: "Orders",
        route: `/orders?buyerId=${encodeURIComponent(search.id)}`,
        none: "This buyer has no orders.",
        columns: orderColumns,
      }),
    search?.by === "orderId" && h(OneOrder, { key: search.key, id: search.id.trim() }),
  );
}

/** @param {{id: string}} props */
export function OrdersOfSale({ id }) {
  const route = `/sales/${id}`;
  const sale = useLoaded(() => admin(route), id).value;
  return section(
    null,
    heading(
      ["Orders of ", a({ href: `#${route}` }, sale?.title ?? id)],
      exportButton("Export orders", `${route}/orders.csv`),
      sale?.waitlist && exportButton("Export the line", `${route}/line.csv`),
    ),
    h(Paged, { name: "Orders", route: `${route}/orders`, none: "This sale has no orders yet.", columns: orderColumns }),
    h2(null, "Refunds"),
    h(Paged, {
      name: "Refunds",
      route: `${route}/refunds`,
      none: "This sale has no refunds.",
      columns: () => refundColumns,
    }),
  );
}

/** @param {{id: string}} props */
function OneOrder({ id }) {
  const order = useLoaded(() => admin(`/orders/${encodeURIComponent(id)}`), id);
  return article(
    null,
    whenLoaded(order, (found) => grid("Order", [found], orderColumns(order.reload)), loadingWords),
  );
}

/**
 * @param {() => void} reload
 * @returns {Record<string, (order: Order) => import("../common/tags.js").Children>}
 */
function orderColumns(reload) {
  return {
    Order: (order) => small(null, order.orderId),
    Sale: (order) => a({ href: `#/sales/${order.saleId}` }, order.saleId),
    Buyer: (order) => order.buyerId,
    Units: (order) => order.quantity,
    Amount: (order) => money(order.amount, order.currency),
    Status: (order) => stateBadge(order.status),
    Claimed: (order) => when(order.claimedAt),
    ...(may("admin") && { Actions: (order) => undoing(order, reload) }),
  };
}

/**
 * @param {Order} order
 * @param {() => void} reload
 */
function undoing({ orderId, status, restockedAt }, reload) {
  const undo = (/** @type {string} */ how, /** @type {object} */ json) =>
    post(`/orders/${orderId}/${how}`, json).then(reload);
  if (status === "PENDING_PAYMENT") {
    return h(Confirm, {
      text: "Cancel order",
      question: "Its units go back on sale. This cannot be undone.",
      fields: [REASON],
      save: ({ reason }) => undo("cancel", { reason: reason || null }),
    });
  }
  if (status === "PAID") {
    const fields = [REASON, { name: "restock", label: "Put its units back on sale", type: "checkbox" }];
    return h(Confirm, {
      text: "Refund",
      question: "The whole payment is given back. This cannot be undone.",
      fields,
      save: ({ reason, restock }) => undo("refund", { reason: reason || null, restock: Boolean(restock) }),
    });
  }
  return (
    status.startsWith("REFUND") &&
    !restockedAt &&
    h(Confirm, {
      text: "Restock",
      question: "Its units go back on sale.",
      save: () => undo("refund", { restock: true }),
    })
  );
}
