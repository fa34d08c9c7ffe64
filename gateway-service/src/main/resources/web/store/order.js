import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask, Problem } from "../common/api.js";
import { useAction } from "../common/hooks.js";
import { money } from "../common/money.js";
import { poll } from "../common/polling.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { askAsBuyer, paymentLink, paysInDemo } from "./buyer.js";
import { Checkout } from "./checkout.js";
import { now, useNow } from "./clock.js";
import { addressText } from "./delivery.js";
import { queuedOrders } from "./remembered.js";
import { describe, explain, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */

/**
 * Until it has been read, a claim that was just accepted is known only by its id.
 * @typedef {Order | {orderId: string, status: "QUEUED"}} KnownOrder
 */

const { a, button, div, p } = tags;

/** Seckill makes the refunds of these payments itself. */
const PROVIDERS = ["alipay", "stripe", "wechat"];

/** For this long after an order was freed, the notice of a late payment may still arrive. */
const LATE_PAYMENT_MILLIS = 600_000;

/**
 * How soon an order is read again, or null if it can no longer change by itself.
 * @param {Order} order
 * @returns {import("../common/polling.js").Interval | null}
 */
function intervalAfter(order) {
  // A queued order's read waits at the server, which may answer early when crowded.
  if (order.status === "QUEUED") return { millis: 500, maxMillis: 5000 };
  if (order.status === "PENDING_PAYMENT") return { millis: 2500, maxMillis: 15_000 };
  if (order.status === "PAID" && order.redemptionCode && !hasLapsed(order)) return { millis: 5000, maxMillis: 15_000 };
  const freedAt = order.expiredAt ?? order.cancelledAt;
  const mayBePaidLate = freedAt !== null && now() - Date.parse(freedAt) < LATE_PAYMENT_MILLIS;
  return mayBePaidLate || owedRefunds(order).length > 0 ? { millis: 10_000, maxMillis: 60_000 } : null;
}

/**
 * The ids of the refunds that the buyer is waiting for.
 * @param {Order} order
 */
export function owedRefunds({ status, refundId, returnedPayments }) {
  const others = returnedPayments
    .filter((payment) => payment.status !== "SUCCEEDED")
    .map((payment) => payment.refundId);
  return status === "REFUNDING" && refundId ? [refundId, ...others] : others;
}

/** @param {Order} order */
function hasLapsed({ validUntil }) {
  return validUntil !== null && now() >= Date.parse(validUntil);
}

/**
 * Reads an order again for as long as it can change by itself.
 * @param {KnownOrder} order
 * @param {(order: Order) => void} onChange
 */
function useFollowed(order, onChange) {
  const { orderId, status } = order;
  const [problem, setProblem] = useState(/** @type {Problem | null} */ (null));
  const isQueued = status === "QUEUED";
  useEffect(() => {
    setProblem(null);
    queuedOrders.keep(orderId, isQueued);
    return poll({
      known: isQueued ? undefined : /** @type {Order} */ (order),
      read: () => askAsBuyer(`/orders/${orderId}`, { headers: isQueued ? { Prefer: "wait=10" } : {} }),
      intervalAfter,
      onValue(read) {
        setProblem(null);
        onChange(read);
      },
      onProblem(failed) {
        if (failed.status === 404) queuedOrders.keep(orderId, false);
        setProblem(failed);
      },
    });
  }, [orderId, status]);
  return problem;
}

/** @param {{order: KnownOrder, onChange: (order: Order) => void}} props */
export function OrderPanel({ order, onChange }) {
  const action = useAction();
  const readProblem = useFollowed(order, onChange);
  const time = useNow(500);
  const { status, orderId } = order;
  const written = "amount" in order ? order : null;
  const isOverdue = status === "PENDING_PAYMENT" && time >= Date.parse(written?.expiresAt ?? "");
  const isLapsed = written?.status === "PAID" && hasLapsed(written);
  const isDisputed = ["OPEN", "LOST"].includes(written?.dispute ?? "");

  /**
   * @param {"cancel" | "refund"} how
   * @param {() => Promise<string>} question
   */
  function undoButton(how, question) {
    async function undo() {
      if (!confirm(await question())) return;
      try {
        onChange(await askAsBuyer(`/orders/${orderId}/${how}`, { method: "POST" }));
      } catch (failure) {
        const { code, isInDoubt } = Problem.from(failure);
        if (isInDoubt || code === "WRONG_STATE") onChange(await askAsBuyer(`/orders/${orderId}`));
        throw failure;
      }
    }
    return button({ class: "secondary outline", onClick: () => action.run(undo), "aria-busy": action.busy }, say(how));
  }

  return div(
    { class: "order" },
    isOverdue || isLapsed
      ? notice("quiet", say(isOverdue ? "timeIsUp" : "voucherLapsed"))
      : notice(["QUEUED", "PENDING_PAYMENT", "PAID"].includes(status) ? "good" : "quiet", describe("order", status)),
    written?.status === "PENDING_PAYMENT" && [
      h(Checkout, { order: written, onChange, isOverdue }),
      !isOverdue && undoButton("cancel", () => cancelQuestion(written)),
    ],
    written?.status === "PAID" && [
      written.delivery && p({ class: "muted" }, say("deliverTo", addressText(written.delivery))),
      written.refundedAmount > 0 &&
        notice("quiet", say("partlyRefunded", money(written.refundedAmount, written.currency))),
      isDisputed && notice("warn", say("disputed")),
      written.redemptionCode &&
        !isLapsed &&
        !isDisputed && [
          p({ class: "code" }, written.redemptionCode.replace(/.{4}(?=.)/g, "$& ")),
          p({ class: "muted" }, say("showCode")),
        ],
      written.buyerRefunds && !isDisputed && undoButton("refund", async () => say("confirmRefund")),
    ],
    written && refunds(written),
    action.problem
      ? notice("bad", explain(action.problem))
      : readProblem &&
          notice(
            "warn",
            readProblem.isWorthRetrying
              ? say(status === "QUEUED" ? "queuedSafely" : "cannotRefresh")
              : explain(readProblem),
          ),
  );
}

/** @param {Order} order */
function refunds(order) {
  return [
    order.returnedPayments.map(({ status, amount, currency }) =>
      notice("warn", say(status === "SUCCEEDED" ? "paymentReturned" : "paymentOwed", money(amount, currency))),
    ),
    paysInDemo() &&
      !PROVIDERS.includes(order.paymentMethod ?? "") &&
      owedRefunds(order).length > 0 &&
      a({ href: paymentLink(order.orderId), role: "button", class: "secondary outline" }, say("settleDemoRefund")),
  ];
}

/**
 * Gives the stronger warning unless the sale is known to let the buyer try again.
 * @param {Order} order
 */
async function cancelQuestion({ saleId }) {
  const sale = await ask(`/sales/${saleId}`).catch(() => null);
  const rebuysMax = sale?.allowRebuy ? (sale.maxRebuys ?? Infinity) : 0;
  const mayTryAgain =
    sale?.onePerBuyer === false || rebuysMax === Infinity || (rebuysMax > 0 && (await ordersIn(saleId)) <= rebuysMax);
  return say(mayTryAgain ? "confirmCancel" : "confirmFinalCancel");
}

/**
 * How many orders the buyer has had in a sale, or Infinity if that cannot be read.
 * @param {string} saleId
 */
async function ordersIn(saleId) {
  const page = await askAsBuyer(`/orders?saleId=${saleId}&limit=1000`).catch(() => null);
  return page?.items.filter((/** @type {Order} */ order) => order.status !== "REJECTED").length ?? Infinity;
}
