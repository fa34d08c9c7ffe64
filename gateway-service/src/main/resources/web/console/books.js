import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { badge, notice } from "../common/views.js";
import { count, figures } from "./parts.js";
import { inWords, say } from "./words.js";

/** @typedef {Record<"sold" | "pendingPayment" | "queued" | "available" | "unsold" | "stock", number | null>} Units */
/** @typedef {Record<"received" | "refunded" | "owed", number> & {currency: string}} Money */
/** @typedef {Units & Money & {balanced: boolean, otherCurrencies: Money[]}} Books */

const { div, h2, p } = tags;
const LOW_STOCK = 0.05;
const UNITS = /** @type {const} */ (["sold", "pendingPayment", "queued", "available", "unsold"]);

/**
 * @param {Books} books
 * @param {boolean} [warnsWhenLow]
 */
export function booksPanel(books, warnsWhenLow) {
  const isLow = warnsWhenLow && books.stock !== null && (books.available ?? 0) < LOW_STOCK * books.stock;
  return [
    div(
      { class: "row apart heading" },
      h2(null, say("Stock: {}", books.stock ?? say("No limit"))),
      books.balanced ? badge("UP", say("The books balance")) : badge("DUE", say("The books do not balance just now")),
    ),
    isLow && notice("warn", say("Under 5% of the stock is left: {} available.", count(books.available))),
    unitsBar(books),
    figures([
      ...UNITS.map(
        (state) => /** @type {[string, string, string]} */ ([inWords(state), count(books[state]), `key ${state}`]),
      ),
      [say("Refunds owed"), amounts(books, "owed"), "amount"],
    ]),
    p({ class: "muted" }, say("{} received, {} refunded", amounts(books, "received"), amounts(books, "refunded"))),
  ];
}

/** @param {Units} units */
export function unitsBar(units) {
  return div(
    { class: "stack", "aria-hidden": true },
    UNITS.map((state) => div({ class: state, style: { flexGrow: units[state] ?? 0 } })),
  );
}

/**
 * One sum of the books, in each currency that has any of it.
 * @param {Books} books
 * @param {"received" | "refunded" | "owed"} sum
 */
export function amounts(books, sum) {
  return [books, ...books.otherCurrencies.filter((other) => other[sum] > 0)]
    .map((each) => money(each[sum], each.currency))
    .join(" + ");
}
