import { h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Problem } from "../common/api.js";
import { useAction, useLoaded } from "../common/hooks.js";
import { submitted, tags } from "../common/tags.js";
import { notice, whenLoaded } from "../common/views.js";
import { attempt, unfinished } from "./attempt.js";
import { askAsBuyer, isSignedIn, loginLink } from "./buyer.js";
import { OrderPanel, recheckMillis } from "./order.js";
import { describe, loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */
/** @typedef {import("../common/api.js").Order} Order */
/** @typedef {{status: string, position: number | null, orderId: string | null, askAgainInSeconds: number | null}} Standing */
/** @typedef {{orders: Order[], standing: Standing | null}} Mine */
/** @typedef {{sale: Sale, state: string, takesEntries: boolean}} Offer */

const { a, button, form, input, label, p } = tags;

/**
 * The buyer's part of a sale's page. All that it shows comes from the server, so a reload loses nothing.
 * @param {Offer} offer
 */
export function Buying(offer) {
  if (isSignedIn()) return h(SignedIn, offer);
  if (offer.state === "ENDED") return null;
  return loginLink()
    ? a({ href: loginLink(), role: "button", class: "wide" }, say("signInToBuy"))
    : notice("quiet", say("signInAtShop"));
}

/** @param {Offer} offer */
function SignedIn(offer) {
  const { sale } = offer;
  const action = useAction();
  const [retrying, setRetrying] = useState(false);
  const mine = useLoaded(() => readMine(sale), sale.id, againInMillis);
  useEffect(mine.reload, [sale.seed, offer.state === "ENDED"]);

  /** @param {Parameters<typeof attempt>[1]} wanted */
  function send(wanted) {
    action.run(async () => {
      setRetrying(false);
      // Also after a refusal, since an earlier try whose reply was lost may have won.
      await attempt(sale, wanted, () => setRetrying(true)).finally(mine.reload);
    });
  }
  useEffect(() => {
    const interrupted = unfinished(sale.id);
    if (interrupted) send(interrupted);
  }, []);

  const leave = () => action.run(() => askAsBuyer(`/sales/${sale.id}/entry`, { method: "DELETE" }).then(mine.reload));
  return whenLoaded(
    mine,
    ({ orders, standing }) => {
      const shown = sale.onePerBuyer ? orders.slice(0, 1) : orders;
      const isServed =
        sale.onePerBuyer &&
        orders.some((order) => holdsUnits(order) || (!sale.allowRebuy && order.status !== "REJECTED"));
      const isInLine = standing !== null && standing.status !== "WON";
      return [
        shown.map((order) => h(OrderPanel, { key: order.orderId, order, sale, onChange: mine.reload })),
        action.problem && !isServed && notice("bad", describe("refusal", action.problem.code)),
        action.busy && retrying && notice("warn", say("retrying")),
        !isServed && (isInLine ? inLine(standing, leave) : buyButton(offer, action, send)),
      ];
    },
    loadingWords,
  );
}

/**
 * @param {Standing} standing
 * @param {() => void} leave
 */
function inLine({ status, position }, leave) {
  if (status === "LOST") return notice("quiet", say("lost"));
  return [
    notice("warn", position === null ? say("entered") : say("position", position)),
    p(null, button({ class: "secondary outline wide", onClick: leave }, say("leave"))),
  ];
}

/**
 * @param {Offer} offer
 * @param {ReturnType<typeof useAction>} action
 * @param {(wanted: Parameters<typeof attempt>[1]) => void} send
 */
function buyButton({ sale, state, takesEntries }, { busy, problem }, send) {
  const entersDraw = takesEntries && state === "SCHEDULED";
  const mustQueue =
    state === "SOLD_OUT" || (state === "OPEN" && (sale.mode === "DRAW" || problem?.code === "ENTRY_REQUIRED"));
  const joins = entersDraw || (sale.waitlist && mustQueue);
  const isPossible = joins || state === "OPEN";
  const text = !isPossible
    ? describe("sale", state)
    : say(busy ? "trying" : entersDraw ? "enter" : joins ? "join" : "buy");
  return form(
    {
      onSubmit: submitted(({ quantity = "1" }) =>
        send({ route: joins ? "entry" : "claims", quantity: Number(quantity) }),
      ),
    },
    sale.maxQuantity > 1 &&
      label(
        null,
        say("quantity"),
        input({ type: "number", name: "quantity", min: 1, max: sale.maxQuantity, defaultValue: 1, required: true }),
      ),
    button({ type: "submit", disabled: !isPossible, "aria-busy": busy }, text),
  );
}

/**
 * @param {Sale} sale
 * @returns {Promise<Mine>}
 */
async function readMine(sale) {
  // The line first: by the time it says WON, the order can be read.
  const standing = sale.waitlist ? await askAsBuyer(`/sales/${sale.id}/entry`).catch(notInLine) : null;
  return { standing, orders: (await askAsBuyer(`/orders?saleId=${sale.id}&limit=20`)).items };
}

/** @param {unknown} failure */
function notInLine(failure) {
  if (Problem.from(failure).status !== 404) throw failure;
  return null;
}

/** @param {Mine} mine */
function againInMillis({ orders, standing }) {
  return standing?.askAgainInSeconds ? standing.askAgainInSeconds * 1000 : recheckMillis(orders);
}

/** @param {Order} order */
function holdsUnits({ status, restockedAt }) {
  return !["CANCELLED", "EXPIRED", "REJECTED"].includes(status) && restockedAt === null;
}
