import { h } from "preact";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { Confirm } from "./form.js";
import { may, post } from "./operator.js";
import { exportButton, heading, Paged, stateBadge, when } from "./parts.js";

/** @typedef {{orderId: string, paymentId: string, amount: number, currency: string}} Payment */
/** @typedef {import("../common/tags.js").Children} Children */

const { h2, section, small } = tags;

/** @type {Record<string, (payment: Payment) => Children>} */
const paymentColumns = {
  Order: (payment) => small(null, payment.orderId),
  Payment: (payment) => small(null, payment.paymentId),
  Amount: (payment) => money(payment.amount, payment.currency),
};

/** @type {Record<string, (refund: Payment & {status: string, reason: string, createdAt: string}) => Children>} */
export const refundColumns = {
  ...paymentColumns,
  Status: (refund) => stateBadge(refund.status),
  Reason: (refund) => refund.reason,
  Made: (refund) => when(refund.createdAt),
};

export function Refunds() {
  /** @type {(reload: () => void) => Record<string, (payment: Payment & {receivedAt: string}) => Children>} */
  const unmatched = (reload) => ({
    ...paymentColumns,
    Received: (payment) => when(payment.receivedAt),
    ...(may("admin") && {
      Actions: ({ orderId, paymentId }) =>
        h(Confirm, {
          text: "Give back",
          question: "This makes a refund record for the payment back end.",
          save: () => post("/payments/unmatched/refund", { orderId, paymentId }).then(reload),
        }),
    }),
  });
  return section(
    null,
    heading("Refunds", exportButton("Export payments", "/payments.csv")),
    h2(null, "Owed"),
    h(Paged, {
      name: "Refunds owed",
      route: "/refunds/owed",
      none: "No refund is owed.",
      columns: () => refundColumns,
    }),
    h2(null, "Payments with no order"),
    h(Paged, {
      name: "Payments with no order",
      route: "/payments/unmatched",
      none: "Every payment has its order.",
      columns: unmatched,
    }),
  );
}
