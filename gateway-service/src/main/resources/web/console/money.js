import { h } from "preact";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { Act } from "./actions.js";
import { Confirm } from "./form.js";
import { may, post } from "./operator.js";
import { exportButton, heading, Paged, stateBadge, when } from "./parts.js";
import { inWords, say } from "./words.js";

/** @typedef {{orderId: string, paymentId: string, amount: number, currency: string}} Payment */
/** @typedef {import("../common/tags.js").Children} Children */

/**
 * @typedef {Payment & {refundId: string, status: string, reason: string, createdAt: string, provider: string | null,
 *   lastError: string | null}} Refund
 */

const { div, h2, section, small } = tags;

/** @type {Record<string, (payment: Payment) => Children>} */
const paymentColumns = {
  [say("Order")]: (payment) => small(null, payment.orderId),
  [say("Payment")]: (payment) => small(null, payment.paymentId),
  [say("Amount")]: (payment) => money(payment.amount, payment.currency),
};

/** @type {Record<string, (refund: Refund) => Children>} */
export const refundColumns = {
  ...paymentColumns,
  [say("Status")]: ({ refundId, status, provider, lastError }) => [
    stateBadge(status),
    lastError && div(null, small(null, lastError)),
    status === "FAILED" &&
      provider &&
      may("admin") &&
      div(
        null,
        h(Act, {
          text: say("Try again"),
          work: () => post(`/refunds/${refundId}/retry`).then(() => say("The refund has begun.")),
        }),
      ),
  ],
  [say("Reason")]: (refund) => (/^[A-Z]+(_[A-Z]+)*$/.test(refund.reason) ? inWords(refund.reason) : refund.reason),
  [say("Made")]: (refund) => when(refund.createdAt),
};

export function Refunds() {
  /** @type {Record<string, (payment: Payment & {receivedAt: string}) => Children>} */
  const unmatched = {
    ...paymentColumns,
    [say("Received")]: (payment) => when(payment.receivedAt),
    ...(may("admin") && {
      [say("Actions")]: ({ orderId, paymentId }) =>
        h(Confirm, {
          text: say("Give back"),
          question: say("This makes a refund record for the payment back end."),
          save: () =>
            post("/payments/unmatched/refund", { orderId, paymentId }).then(() => say("The refund has begun.")),
        }),
    }),
  };
  return section(
    null,
    heading(say("Refunds"), exportButton(say("Export payments"), "/payments.csv")),
    h2(null, say("Owed")),
    h(Paged, {
      name: say("Refunds owed"),
      route: "/refunds/owed",
      none: say("No refund is owed."),
      columns: refundColumns,
    }),
    h2(null, say("Payments with no order")),
    h(Paged, {
      name: say("Payments with no order"),
      route: "/payments/unmatched",
      none: say("Every payment has its order."),
      columns: unmatched,
    }),
  );
}
