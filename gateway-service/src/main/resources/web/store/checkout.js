import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask, pause, Problem } from "../common/api.js";
import { useAction, useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { poll } from "../common/polling.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { askAsBuyer, paymentLink } from "./buyer.js";
import { Countdown } from "./clock.js";
import { AddressForm, addressText } from "./delivery.js";
import { describe, explain, say } from "./words.js";

/** @typedef {import("../common/api.js").Order} Order */
/** @typedef {{provider: string, currencies: string[]}} Provider */
/** @typedef {{provider: string, redirectUrl?: string, qrCode?: string, qrImage?: string}} Attempt */
/** @typedef {{order: Order, onChange: (order: Order) => void}} Props */

const { a, button, div, img, p, span, strong } = tags;

/**
 * A phone cannot scan its own screen, so it is sent to the provider's page or app.
 * @type {Record<string, {phone: string, desktop: string}>}
 */
const CHANNELS = { alipay: { phone: "wap", desktop: "page" }, wechat: { phone: "h5", desktop: "native" } };

const WHILE_SCANNING = { millis: 1500, maxMillis: 4000 };

/**
 * An unpaid order's total, its address and the ways to pay.
 * @param {Props & {isOverdue: boolean}} props
 */
export function Checkout({ order, onChange, isOverdue }) {
  const [editsAddress, setEditsAddress] = useState(false);
  const payment = usePayment({ order, onChange });
  /** @type {import("../common/hooks.js").Loaded<{items: Provider[]}>} */
  const providers = useLoaded(() => ask("/payments/providers"), "providers");
  if (isOverdue) return payment.isWaiting ? notice("warn", say("waitingForProvider")) : null;
  const asksAddress = order.needsDelivery && (editsAddress || !order.delivery);
  const usable = providers.value?.items.filter(
    ({ currencies }) => currencies.length === 0 || currencies.includes(order.currency),
  );
  return [
    order.expiresAt && h(Countdown, { label: say("timeToPay"), until: order.expiresAt }),
    breakdown(order),
    asksAddress
      ? h(AddressForm, {
          order,
          onSaved(saved) {
            setEditsAddress(false);
            onChange(saved);
          },
        })
      : [
          order.delivery && [
            p(null, say("deliverTo", addressText(order.delivery))),
            order.needsDelivery &&
              button({ class: "secondary outline", onClick: () => setEditsAddress(true) }, say("changeAddress")),
          ],
          waysToPay(order, usable, payment),
          providers.problem && !paymentLink(order.orderId) && notice("warn", explain(providers.problem)),
        ],
  ];
}

/** @param {Props} props */
function usePayment({ order: { orderId }, onChange }) {
  const action = useAction();
  const [attempt, setAttempt] = useState(/** @type {Attempt | null} */ (null));
  const [isWaiting, setWaiting] = useState(false);
  const isShown = useRef(true);
  const read = () => askAsBuyer(`/orders/${orderId}`);
  useEffect(() => () => void (isShown.current = false), []);
  useEffect(
    () =>
      attempt ? poll({ read, intervalAfter: () => WHILE_SCANNING, onValue: onChange, onProblem() {} }) : undefined,
    [attempt],
  );

  /**
   * The server keeps the order for as long as the page goes on asking.
   * @param {string} provider
   * @returns {Promise<Attempt | null>}
   */
  async function askUntilStarted(provider) {
    const channel = CHANNELS[provider]?.[matchMedia("(pointer: coarse)").matches ? "phone" : "desktop"];
    for (let tries = 0; isShown.current; tries++) {
      try {
        return await askAsBuyer(`/orders/${orderId}/payments`, { method: "POST", json: { provider, channel } });
      } catch (failure) {
        if (!Problem.from(failure).isWorthRetrying) throw failure;
        setWaiting(true);
        await pause(1000 + Math.min(2 ** tries, 8) * 1000 * Math.random());
        if (wanted.current !== provider) return askUntilStarted(wanted.current);
      }
    }
    return null;
  }

  // A buyer who is waiting for one provider may turn to another.
  const wanted = useRef("");
  /** @param {string} provider */
  function start(provider) {
    wanted.current = provider;
    action.run(async () => {
      setAttempt(null);
      const started = await askUntilStarted(provider).finally(() => setWaiting(false));
      if (started?.redirectUrl) location.assign(started.redirectUrl);
      else setAttempt(started);
    });
  }
  return { attempt, isWaiting, start, problem: action.problem, busyWith: action.busy ? wanted.current : "" };
}

/**
 * @param {Order} order
 * @param {Provider[] | undefined} providers
 * @param {ReturnType<typeof usePayment>} payment
 */
function waysToPay({ orderId, amount, currency }, providers, { attempt, isWaiting, start, problem, busyWith }) {
  const link = paymentLink(orderId);
  const total = money(amount, currency);
  return [
    link && a({ href: link, role: "button", class: "wide" }, say("pay", total)),
    providers?.length === 0 && !link && p(null, say("payAtShop")),
    Boolean(providers?.length) && [
      p({ class: "muted" }, link ? say("orPayWith") : say("payWith", total)),
      div(
        { class: "providers" },
        providers?.map(({ provider }) =>
          button(
            { class: link ? "outline" : "", "aria-busy": busyWith === provider, onClick: () => start(provider) },
            describe("provider", provider),
          ),
        ),
      ),
    ],
    isWaiting && notice("warn", say("waitingForProvider")),
    problem && notice("bad", problem.code === "WRONG_STATE" ? say("cannotStartPayment") : explain(problem)),
    attempt?.qrImage &&
      div(
        { class: "qr" },
        img({ src: attempt.qrImage, alt: say("qrCode") }),
        p(null, say("scanWith", describe("provider", attempt.provider))),
        /^https?:/.test(attempt.qrCode ?? "") &&
          a({ href: attempt.qrCode, target: "_blank", rel: "noreferrer" }, say("openHere")),
      ),
  ];
}

/** @param {Order} order */
function breakdown({ amount, subtotal, shippingFee, adjustments, currency }) {
  if (!shippingFee && !adjustments?.length) return null;
  const line = (/** @type {string} */ label, /** @type {number} */ part) =>
    div({ class: "row apart" }, span(null, label), span(null, money(part, currency)));
  return div(
    { class: "breakdown" },
    line(say("subtotal"), subtotal),
    shippingFee > 0 && line(say("shipping"), shippingFee),
    adjustments.map((adjustment) => line(adjustment.label, adjustment.amount)),
    strong(null, line(say("total"), amount)),
  );
}
