import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { dateAndTime } from "../common/time.js";
import { badge } from "../common/views.js";
import { looksLikeDraw } from "./quick-draw.js";
import { describe, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

const { del, div, img, p, progress, small, span } = tags;

/**
 * By the clock, so that a sale opens on time between two readings of it.
 * @param {Sale} sale
 * @param {number} time
 */
export function stateAt(sale, time) {
  if (sale.endsAt !== null && time >= Date.parse(sale.endsAt)) return "ENDED";
  if (sale.state !== "SCHEDULED" || time < Date.parse(sale.startsAt)) return sale.state;
  // Buyers with early access may have taken everything before the sale's own start.
  return sale.remaining === 0 ? "SOLD_OUT" : "OPEN";
}

/** @param {Sale} sale */
export function picture(sale) {
  return sale.imageUrl
    ? img({ class: "picture", src: sale.imageUrl, alt: "", loading: "lazy" })
    : div({ class: `picture ${sale.kind.toLowerCase()}`, "aria-hidden": true }, [...sale.title.trim()][0]);
}

/**
 * @param {Sale} sale
 * @param {string} state
 */
export function badges(sale, state) {
  return div(
    { class: "row" },
    badge(state, describe("sale", state)),
    sale.isEarly && badge("OPEN", say("earlyAccess")),
    looksLikeDraw(sale) && badge("DRAW", say("draw")),
  );
}

/** @param {Sale} sale */
export function price({ price, listPrice, faceValue, shippingFee, currency }) {
  return p(
    null,
    span({ class: "price" }, money(price, currency)),
    " ",
    listPrice !== null && del({ class: "muted" }, money(listPrice, currency)),
    " ",
    faceValue !== null && small({ class: "muted" }, say("worth", money(faceValue, currency))),
    shippingFee > 0 && small({ class: "muted" }, say("plusShipping", money(shippingFee, currency))),
  );
}

/** @param {Sale} sale */
export function unitsLeft({ stock, remaining, state }) {
  if (remaining === null || state === "ENDED") return null;
  const text = say("left", remaining);
  return p(
    null,
    small({ class: "muted" }, text),
    progress({ value: remaining, max: Math.max(1, stock ?? 1), "aria-label": text }),
  );
}

/** @param {{validUntil: string | null}} saleOrOrder */
export function validity({ validUntil }) {
  return validUntil && p({ class: "muted" }, say("validUntil", dateAndTime(validUntil)));
}
