import { h } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { nameOf, whenLoaded } from "../common/views.js";
import { buyerData } from "./buyer-data.js";
import { Confirm, Filters, Form } from "./form.js";
import { refundColumns } from "./money.js";
import { admin, may, post } from "./operator.js";
import { exportButton, filtered, grid, heading, loadingWords, Paged, stateBadge, when } from "./parts.js";
import { minorUnits } from "./terms.js";
import { Timeline } from "./timeline.js";
import { choicesOf, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */

const { a, article, div, h2, section, small } = tags;
const STATUSES = ["PENDING_PAYMENT", "PAID", "REDEEMED", "REFUNDING", "REFUNDED", "CANCELLED", "EXPIRED"];

/** @type {import("./form.js").Field} */
const REASON = { name: "reason", label: say("Reason") };

export function FindOrders() {
  const [search, setSearch] = useState(/** @type {{by: string, id: string} | null} */ (null));
  const fields = [
    {
      name: "by",
      label: say("Search by"),
      choices: { buyerId: say("Buyer id"), orderId: say("Order id"), paymentId: say("Payment id") },
    },
    { name: "id", label: say("Id"), required: true },
  ];
  return section(
    null,
    heading(say("Orders")),
    article(
      null,
      h(Form, {
        groups: { "": fields },
        submit: say("Search"),
        save: async ({ by, id }) => setSearch({ by, id: id.trim() }),
      }),
    ),
    search?.by === "buyerId" && buyerData(search.id),
    search &&
      (search.by === "orderId"
        ? h(OneOrder, { id: search.id })
        : h(Paged, {
            name: say("Orders"),
            route: filtered("/orders", { [search.by]: search.id }),
            none: "",
            columns: orderColumns(),
          })),
  );
}

/** @param {{id: string}} props */
export function OrdersOfSale({ id }) {
  const route = `/sales/${id}`;
  const sale = useLoaded(() => admin(route), id).value;
  const [filters, setFilters] = useState({});
  return section(
    null,
    heading(
      [say("Orders of"), " ", a({ href: `#${route}` }, sale?.title ?? id)],
      exportButton(say("Export orders"), filtered(`${route}/orders.csv`, filters)),
      sale?.waitlist && exportButton(say("Export the line"), `${route}/line.csv`),
    ),
    h(Filters, {
      fields: [{ name: "status", label: say("Status"), choices: choicesOf(STATUSES) }],
      onChange: setFilters,
    }),
    h(Paged, {
      name: say("Orders"),
      route: filtered(`${route}/orders`, filters),
      none: say("This sale has no orders yet."),
      columns: orderColumns(),
    }),
    h2(null, say("Refunds")),
    h(Paged, {
      name: say("Refunds"),
      route: `${route}/refunds`,
      none: say("This sale has no refunds."),
      columns: refundColumns,
    }),
  );
}

/** @param {{id: string}} props */
export function OrderPage({ id }) {
  return section(null, heading(say("Order")), h(OneOrder, { id }));
}

/** @param {{id: string}} props */
function OneOrder({ id }) {
  const order = useLoaded(() => admin(`/orders/${encodeURIComponent(id)}`), id);
  return [
    article(
      null,
      whenLoaded(order, (found) => grid(say("Order"), [found], orderColumns()), loadingWords),
    ),
    h(Timeline, { id }),
  ];
}

/** @returns {Record<string, (order: Order) => import("../common/tags.js").Children>} */
function orderColumns() {
  return {
    [say("Order")]: (order) => small(null, a({ href: `#/orders/${order.orderId}` }, order.orderId)),
    [say("Sale")]: (order) => a({ href: `#/sales/${order.saleId}` }, nameOf(order)),
    [say("Buyer")]: ({ buyerId, delivery: to }) => [
      buyerId,
      to &&
        div(
          null,
          small(
            null,
            [to.name, to.phone, ...to.lines, to.city, to.region, to.postalCode, to.country].filter(Boolean).join(", "),
          ),
        ),
    ],
    [say("Units")]: (order) => order.quantity,
    [say("Amount")]: ({ amount, refundedAmount, currency }) => [
      money(amount, currency),
      refundedAmount > 0 && div(null, small(null, say("{} in refunds", money(refundedAmount, currency)))),
    ],
    [say("Status")]: ({ status, dispute }) => [stateBadge(status), " ", dispute && stateBadge(`DISPUTE_${dispute}`)],
    [say("Claimed")]: (order) => when(order.claimedAt),
    ...(may("admin") && { [say("Actions")]: undoing }),
  };
}

/**
 * Each dialog is keyed by the order's status, so that one which is open closes when the order changes under it.
 * @param {Order} order
 */
function undoing({ orderId, status, restockedAt, kind, currency, quantity: units }) {
  const undo = (/** @type {string} */ how, /** @type {object} */ json, /** @type {string} */ result) =>
    post(`/orders/${orderId}/${how}`, json).then(() => result);
  if (status === "PENDING_PAYMENT") {
    return h(Confirm, {
      key: status,
      text: say("Cancel order"),
      question: say("Its units go back on sale. This cannot be undone."),
      fields: [REASON],
      save: ({ reason }) => undo("cancel", { reason: reason || null }, say("The order is cancelled.")),
    });
  }
  if (status === "PAID") {
    return h(Confirm, {
      key: status,
      text: say("Refund"),
      question: say("All that is left of the payment is given back, unless you name a part. This cannot be undone."),
      fields: [
        REASON,
        { name: "amount", label: say("Only this amount"), type: "money" },
        ...(units > 1 ? [{ name: "quantity", label: say("Only this many units"), type: "number" }] : []),
        { name: "restock", label: say("Put its units back on sale"), type: "checkbox", value: kind === "VOUCHER" },
      ],
      async save({ reason, restock, amount, quantity }, key) {
        const part = {
          amount: amount.trim() ? minorUnits("amount", amount.trim(), currency) : null,
          quantity: quantity ? Number(quantity) : null,
        };
        // A voucher's box is ticked from the start, and a part of one has no units to put back.
        const isDefault = (part.amount ?? part.quantity) !== null && Boolean(restock) === (kind === "VOUCHER");
        const json = { ...part, reason: reason || null, restock: isDefault ? null : Boolean(restock) };
        await post(`/orders/${orderId}/refund`, json, key);
        return say("The refund has begun.");
      },
    });
  }
  if (status === "REDEEMED") {
    return h(Confirm, {
      key: status,
      text: say("Undo redemption"),
      question: say("The voucher can then be used or refunded again."),
      fields: [{ ...REASON, required: true }],
      save: ({ reason }) => undo("unredeem", { reason }, say("The voucher can be used again.")),
    });
  }
  return (
    status.startsWith("REFUND") &&
    !restockedAt &&
    h(Confirm, {
      key: "restock",
      text: say("Restock"),
      question: say("Its units go back on sale."),
      save: () => undo("refund", { restock: true }, say("The units are back on sale.")),
    })
  );
}
