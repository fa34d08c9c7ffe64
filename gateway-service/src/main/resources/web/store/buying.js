import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useAction } from "../common/hooks.js";
import { submitted, tags } from "../common/tags.js";
import { loading, notice } from "../common/views.js";
import { attempt, interrupted } from "./attempt.js";
import { isSignedIn, loginLink, session } from "./buyer.js";
import { now } from "./clock.js";
import { OrderPanel } from "./order.js";
import { useOwnOrders } from "./own-orders.js";
import { usePass } from "./pass.js";
import { isBeingDecided } from "./quick-draw.js";
import { useStanding } from "./standing.js";
import { describe, explain, explainRetry, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */
/** @typedef {import("../common/api.js").Problem} Problem */
/** @typedef {import("./attempt.js").Wanted} Wanted */
/** @typedef {{sale: Sale, state: string, takesEntries: boolean, reloadSale: () => void}} Offer */

const { a, button, div, form, input, label, p } = tags;

/** A slow read must not keep anyone from buying, since a repeated claim cannot win twice. */
const LOOKUP_WAIT_MILLIS = 1500;

/** These refusals describe the sale at one moment, so a later reading of the sale can outdate them. */
const PASSING_REFUSALS = ["SOLD_OUT", "PAUSED", "NOT_STARTED"];

/** A reading of the sale may be this old, after the gateway's cache and the browser's. */
const SALE_AGE_MILLIS = 2000;

/**
 * The buyer's part of a sale's page.
 * @param {Offer} offer
 */
export function Buying(offer) {
  if (isSignedIn()) return h(SignedIn, offer);
  if (offer.state === "ENDED") return null;
  return div(
    { class: "buying" },
    loginLink()
      ? a({ href: loginLink(), role: "button", class: "wide" }, say("signInToBuy"))
      : notice("quiet", say("signInAtShop")),
  );
}

/** @param {Offer} offer */
function SignedIn(offer) {
  const { sale, state } = offer;
  const action = useAction();
  const [retryCause, setRetryCause] = useState(/** @type {Problem | null} */ (null));
  const openedAt = useRef(now());
  const refusedAt = useRef(0);
  const { orders, lookup, update, lookUpAgain, addQueued } = useOwnOrders(sale);
  const { standing, follow, leave } = useStanding(sale, state === "ENDED");
  const place = standing.value ?? null;

  /** @param {Wanted} wanted */
  function send(wanted) {
    action.run(async () => {
      const { accepted, refusal, isInDoubt } = await attempt(sale, wanted, pass, setRetryCause);
      setRetryCause(null);
      refusedAt.current = now();
      if (refusal?.code === "ALREADY_PURCHASED") return lookUpAgain();
      if (refusal?.code === "PRICE_CHANGED") offer.reloadSale();
      if (wanted.route === "entry") {
        if (accepted || isInDoubt) follow();
      } else if (accepted?.orderId) {
        addQueued(accepted.orderId);
      } else if (isInDoubt) {
        lookUpAgain();
      }
      if (refusal) throw refusal;
    });
  }
  useEffect(() => {
    const wanted = interrupted(sale.id);
    if (wanted) send(wanted);
  }, []);
  useEffect(() => {
    if (place?.status === "WAITING") standing.reload();
  }, [sale.seed, state === "ENDED"]);
  useEffect(() => {
    const isPassing = PASSING_REFUSALS.includes(action.problem?.code ?? "");
    if (isPassing && state === "OPEN" && now() - refusedAt.current > SALE_AGE_MILLIS) action.clear();
  }, [sale]);

  // A page that was opened after the win finds the order in its lookup, so that comes first.
  const wonOrderId = place?.status === "WON" && (lookup.value || lookup.problem) ? place.orderId : null;
  useEffect(() => {
    if (wonOrderId) addQueued(wonOrderId);
  }, [wonOrderId]);

  const shown = sale.onePerBuyer ? orders.slice(0, 1) : orders;
  const hasOrder = orders.some(holdsUnits);
  const rebuysMax = sale.allowRebuy ? (sale.maxRebuys ?? Infinity) : 0;
  const isServed =
    sale.onePerBuyer && (hasOrder || orders.filter((order) => order.status !== "REJECTED").length > rebuysMax);
  const isOffered = state === "SCHEDULED" || state === "OPEN" || (state === "SOLD_OUT" && sale.waitlist);
  const pass = usePass(sale, isOffered && !isServed && !place && lookup.value !== undefined);
  useEffect(() => session.avoid(() => Date.parse(sale.startsAt) - now()), [sale.startsAt]);
  const readProblem = lookup.problem ?? standing.problem;
  const isLoading =
    [lookup, standing].some((read) => read.value === undefined && !read.problem) &&
    now() - openedAt.current < LOOKUP_WAIT_MILLIS;
  return div(
    { class: "buying" },
    shown.map((order) => h(OrderPanel, { key: order.orderId, order, onChange: update })),
    pass.view,
    !isServed && isLoading && loading(say("loading")),
    !isServed &&
      !isLoading && [
        action.problem
          ? notice("bad", explain(action.problem))
          : retryCause
            ? notice("warn", explainRetry(retryCause))
            : readProblem &&
              notice(
                "warn",
                readProblem.isInDoubt ? say(place ? "cannotRefresh" : "cannotLookUp") : explain(readProblem),
              ),
        place && place.status !== "WON"
          ? inLine(place, offer, action.busy, () => confirm(say("confirmLeave")) && action.run(leave))
          : buyButton(offer, action, hasOrder, send),
      ],
  );
}

/**
 * @param {import("./standing.js").Standing} standing
 * @param {Offer} offer
 * @param {boolean} busy
 * @param {() => void} leave
 */
function inLine({ status, position }, { sale, state }, busy, leave) {
  if (status === "LOST") return notice("quiet", say("lost"), " ", state !== "ENDED" && say("lostSoFar"));
  if (isBeingDecided(sale, state, position)) return notice("quiet", say("deciding"));
  return [
    notice("warn", position === null ? say("entered") : say("position", position)),
    p(null, button({ class: "secondary outline wide", "aria-busy": busy, onClick: leave }, say("leave"))),
  ];
}

/**
 * @param {Offer} offer
 * @param {ReturnType<typeof useAction>} action
 * @param {boolean} hasOrder
 * @param {(wanted: Wanted) => void} send
 */
function buyButton({ sale, state, takesEntries }, { busy, problem }, hasOrder, send) {
  const entersDraw = takesEntries && state === "SCHEDULED";
  const mustQueue =
    state === "SOLD_OUT" || (state === "OPEN" && (sale.mode === "DRAW" || problem?.code === "ENTRY_REQUIRED"));
  const joins = entersDraw || (sale.waitlist && mustQueue);
  const isPossible = joins || state === "OPEN";
  const saysJoin = joins && !(sale.quickDrawSeconds && state === "OPEN");
  const text = !isPossible
    ? describe("sale", state)
    : say(busy ? "trying" : entersDraw ? "enter" : saysJoin ? "join" : hasOrder ? "buyAnother" : "buy");
  return form(
    {
      onSubmit: submitted(({ quantity = "1" }) => {
        if (busy || (hasOrder && !confirm(say("confirmAnother")))) return;
        send({ route: joins ? "entry" : "claims", quantity: Number(quantity), maxPrice: sale.price });
      }),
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

/** @param {import("./order.js").KnownOrder} order */
function holdsUnits(order) {
  return !["CANCELLED", "EXPIRED", "REJECTED"].includes(order.status) && !("restockedAt" in order && order.restockedAt);
}
