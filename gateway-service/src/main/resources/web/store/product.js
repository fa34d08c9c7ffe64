import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { badge } from "../common/views.js";
import { picture, stateAt } from "./offer.js";
import { looksLikeDraw } from "./quick-draw.js";
import { isGone, variantPicker } from "./variants.js";
import { describe, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

const { a, article, del, div, h2, p, progress, small, span } = tags;
const STATES = ["OPEN", "SCHEDULED", "PAUSED", "SOLD_OUT", "ENDED"];

/**
 * Returns the best state that any of the sales has.
 * @param {Sale[]} sales
 * @param {number} time
 */
export function stateOfAny(sales, time) {
  const states = new Set(sales.map((sale) => stateAt(sale, time)));
  return STATES.find((state) => states.has(/** @type {Sale["state"]} */ (state))) ?? "ENDED";
}

/**
 * One card for all of a product's variants in a wave. It shows the lowest price that can still be had.
 * @param {import("../common/api.js").Product} product
 * @param {number} time
 */
export function productCard({ productId, title, variants }, time) {
  const left = variants.filter((sale) => !isGone(sale));
  const choices = left.length > 0 ? left : variants;
  const cheapest = choices.reduce((one, other) => (other.price < one.price ? other : one));
  const { price, listPrice, currency, subtitle } = cheapest;
  const state = stateOfAny(variants, time);
  const percentOff = listPrice ? Math.floor((100 * (listPrice - price)) / listPrice) : 0;
  const shownPrice = money(price, currency);
  return article(
    { class: left.length > 0 ? "product" : "product over", key: productId },
    div({ class: "frame" }, picture(cheapest), percentOff > 0 && span({ class: "discount" }, `−${percentOff}%`)),
    div(
      { class: "about" },
      h2(null, a({ href: `#/sales/${cheapest.id}` }, title)),
      subtitle && small({ class: "muted" }, subtitle),
      p(
        null,
        span(
          { class: "price" },
          choices.some((sale) => sale.price !== price) ? say("priceFrom", shownPrice) : shownPrice,
        ),
        " ",
        listPrice !== null && del({ class: "muted" }, money(listPrice, currency)),
      ),
      variantPicker(variants),
      state === "OPEN" ? shareGone(variants) : div(null, badge(state, describe("sale", state))),
      looksLikeDraw(cheapest) && div(null, badge("DRAW", say("draw"))),
    ),
  );
}

/** @param {Sale[]} variants */
function shareGone(variants) {
  if (variants.some((sale) => sale.stock === null)) return null;
  const counted = variants.filter((sale) => sale.state !== "ENDED");
  const total = (/** @type {"stock" | "remaining"} */ field) =>
    counted.reduce((sum, sale) => sum + (sale[field] ?? 0), 0);
  const percent = Math.floor((100 * (total("stock") - total("remaining"))) / Math.max(1, total("stock")));
  const text = say("gone", percent);
  return div(
    { class: "share" },
    progress({ value: percent, max: 100, "aria-label": text }),
    small({ class: "muted" }, text),
  );
}
