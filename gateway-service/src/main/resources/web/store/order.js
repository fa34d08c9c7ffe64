import { h } from "preact";
import { useAction } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { askAsBuyer, paymentLink } from "./buyer.js";
import { Countdown } from "./clock.js";
import { describe, locale, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */

const { a, button, div, p } = tags;

/**
 * How soon one of these orders may change by itself.
 * @param {Order[]} orders
 */
export function recheckMillis(orders) {
  const statuses = orders.map((order) => order.status);
  return statuses.includes("QUEUED")
    ? 500
    : statuses.includes("PENDING_PAYMENT")
      ? 2500
      : statuses.includes("REFUNDING")
        ? 10_000
        : null;
}

/** @param {{order: Order, sale: import("../common/api.js").Sale | null, onChange: () => void}} props */
export function OrderPanel({ order, sale, onChange }) {
  const action = useAction();
  const { status, orderId, expiresAt, redemptionCode } = order;
  const awaitsPayment = status === "PENDING_PAYMENT";

  /**
   * @param {"cancel" | "refund"} how
   * @param {string} question
   */
  function undoButton(how, question) {
    const undo = () =>
      confirm(question) &&
      action.run(() => askAsBuyer(`/orders/${orderId}/${how}`, { method: "POST" }).finally(onChange));
    return button({ class: "secondary outline", onClick: undo, "aria-busy": action.busy }, say(how));
  }

  return div(
    { class: "order" },
    notice(["QUEUED", "PENDING_PAYMENT", "PAID"].includes(status) ? "good" : "quiet", describe("order", status)),
    awaitsPayment && [
      expiresAt && h(Countdown, { label: say("timeToPay"), until: expiresAt }),
      paymentLink(orderId)
        ? a(
            { href: paymentLink(orderId), role: "button", class: "wide" },
            say("pay", money(order.amount, order.currency, locale)),
          )
        : p(null, say("payAtShop")),
      undoButton("cancel", say("confirmCancel")),
    ],
    status === "PAID" && [
      redemptionCode && [
        p({ class: "code" }, redemptionCode.replace(/.{4}(?=.)/g, "$& ")),
        p({ class: "muted" }, say("showCode")),
      ],
      sale?.buyerRefunds && undoButton("refund", say("confirmRefund")),
    ],
    action.problem && notice("bad", describe("refusal", action.problem.code)),
  );
}
