import { Problem } from "../common/api.js";
import { digitsOf, money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { when } from "./parts.js";
import { say } from "./words.js";
import { fromLocal, toLocal } from "./zones.js";

/** @typedef {Record<string, any>} Terms */

/**
 * A field of a sale. One that is `fixed` cannot be edited once the sale exists.
 * @typedef {import("./form.js").Field & {fixed?: boolean}} Term
 */

const { dd, div, dl, dt } = tags;

/**
 * The terms that a sale of this kind and mode has, by the heading under which the form shows them.
 * @param {{kind?: string, mode?: string}} sale
 * @returns {Record<string, Term[]>}
 */
export function termsOf({ kind, mode }) {
  const isVoucher = kind === "VOUCHER";
  const isDraw = mode === "DRAW";
  const isQuickDraw = mode === "QUICK_DRAW";
  const isFirstCome = !isDraw && !isQuickDraw;
  const only = (/** @type {boolean} */ wanted, /** @type {Term} */ term) => (wanted ? [term] : []);
  return {
    [say("What is sold")]: [
      { name: "kind", label: say("Kind"), choices: { GOODS: say("Goods"), VOUCHER: say("Voucher") }, fixed: true },
      { name: "productId", label: say("Product id"), required: true, fixed: true },
      { name: "title", label: say("Title"), required: true },
      { name: "variant", label: say("Variant"), hint: say("Such as a size") },
      { name: "campaignId", label: say("Campaign id"), fixed: true },
      { name: "subtitle", label: say("Subtitle") },
      { name: "imageUrl", label: say("Image address") },
      { name: "shopId", label: say("Shop id") },
      { name: "rules", label: say("Rules"), type: "textarea" },
    ],
    [say("Price and stock")]: [
      { name: "currency", label: say("Currency"), required: true, fixed: true },
      {
        name: "price",
        label: say("Price"),
        type: "money",
        required: true,
        hint: say("As on a price tag, such as 1999.00"),
      },
      { name: "listPrice", label: say("List price"), type: "money" },
      ...only(isVoucher, { name: "faceValue", label: say("Face value"), type: "money" }),
      ...only(!isVoucher, { name: "shippingFee", label: say("Shipping fee"), type: "money" }),
      {
        name: "stock",
        label: say("Stock"),
        type: "number",
        required: !isVoucher,
        fixed: true,
        hint: isVoucher ? say("Empty for no limit") : undefined,
      },
    ],
    [say("When")]: [
      {
        name: "mode",
        label: say("Mode"),
        choices: { FIRST_COME: say("First come, first served"), DRAW: say("Draw"), QUICK_DRAW: say("Quick draw") },
        fixed: true,
      },
      ...only(isQuickDraw, {
        name: "quickDrawSeconds",
        label: say("Seconds in which taps are shuffled"),
        type: "number",
        choices: { 3: "3", 5: "5", 10: "10" },
        hint: say("Buyers see an ordinary sale, in which a script has no head start"),
      }),
      ...only(isDraw, {
        name: "entriesOpenAt",
        label: say("Entries open at"),
        type: "datetime-local",
        hint: say("Empty for at once"),
      }),
      {
        name: "startsAt",
        label: say("Starts at"),
        type: "datetime-local",
        required: true,
        hint: isDraw ? say("The draw is made then") : undefined,
      },
      { name: "endsAt", label: say("Ends at"), type: "datetime-local", required: !isVoucher },
      ...only(isFirstCome, {
        name: "earlyAccess",
        label: say("Early access"),
        type: "textarea",
        hint: say("A scope and its start on each line, such as vip 2030-06-18 19:30"),
      }),
      ...only(isVoucher, { name: "validUntil", label: say("Valid until"), type: "datetime-local" }),
    ],
    [say("Buying")]: [
      { name: "maxQuantity", label: say("Most units in an order"), type: "number" },
      { name: "paymentWindowSeconds", label: say("Seconds to pay"), type: "number" },
      { name: "paymentGraceSeconds", label: say("Seconds of grace"), type: "number" },
      { name: "maxClaimsPerSecond", label: say("Most claims a second"), type: "number" },
      { name: "maxRebuys", label: say("Most tries after a lapse"), type: "number", hint: say("Empty for no limit") },
      { name: "requiredScope", label: say("Required scope") },
      {
        name: "challenge",
        label: say("Check for robots"),
        choices: { NONE: say("No check"), PROOF_OF_WORK: say("Proof of work"), CAPTCHA: say("Captcha") },
        hint: say("A captcha needs a provider in the gateway's settings"),
      },
      {
        name: "buyerRefunds",
        label: say("Buyers may refund"),
        type: "flag",
        choices: { "": say("Only vouchers"), true: say("Yes"), false: say("No") },
      },
    ],
    [say("Options")]: [
      { name: "onePerBuyer", label: say("One order per buyer"), type: "checkbox", fixed: true },
      { name: "allowRebuy", label: say("May try again after a lapse"), type: "checkbox" },
      ...only(isFirstCome, { name: "waitlist", label: say("Waitlist"), type: "checkbox" }),
      ...only(!isVoucher, { name: "needsDelivery", label: say("Needs an address"), type: "checkbox" }),
      ...only(isDraw, {
        name: "beacon",
        label: say("Draw with a public beacon"),
        type: "checkbox",
        fixed: true,
      }),
      { name: "holdExpiry", label: say("Hold expiry"), type: "checkbox" },
      { name: "draft", label: say("Draft"), type: "checkbox" },
    ],
  };
}

/**
 * The API knows a quick draw as a draw whose entries open at the start that the operator typed.
 * @param {Terms} terms of the form
 * @returns {Terms}
 */
export function withoutPreset({ quickDrawSeconds, ...terms }) {
  if (terms.mode !== "QUICK_DRAW") return terms;
  const startsAt = new Date(Date.parse(terms.startsAt) + quickDrawSeconds * 1000).toISOString();
  return { ...terms, mode: "DRAW", entriesOpenAt: terms.startsAt, startsAt };
}

export const ALL_TERMS = [{ kind: "VOUCHER", mode: "DRAW" }, {}].flatMap((shape) =>
  Object.values(termsOf(shape)).flat(),
);

/**
 * Shows a sale's terms to any operator, with no controls.
 * @param {Terms} sale
 */
export function termsTable(sale) {
  return dl(
    { class: "terms" },
    Object.values(termsOf(sale))
      .flat()
      .map((term) => div(null, dt(null, term.label), dd(null, shownValue(term, sale[term.name], sale.currency)))),
  );
}

/**
 * A term's value for reading. Times are in the given zone, or else in the browser's.
 * @param {Term} term
 * @param {any} value
 * @param {string} currency
 * @param {string} [zone]
 * @returns {string}
 */
export function shownValue({ type, choices }, value, currency, zone) {
  const time = (/** @type {string} */ instant) => (zone ? toLocal(instant, zone).replace("T", " ") : when(instant));
  if (value === null) return "–";
  if (Array.isArray(value)) return value.map(({ scope, startsAt }) => `${scope} ${time(startsAt)}`).join("\n") || "–";
  if (type === "money") return money(value, currency);
  if (type === "checkbox") return value ? say("Yes") : say("No");
  return type === "datetime-local" ? time(value) : (choices?.[value] ?? `${value}`);
}

/**
 * Whether a term's input is written in the form's time zone.
 * @param {Term} term
 */
export function hasTimes({ name, type }) {
  return type === "datetime-local" || name === "earlyAccess";
}

/**
 * The value that a term's input starts with.
 * @param {Term} term
 * @param {Terms} sale
 * @param {string} zone
 */
export function toInput(term, sale, zone) {
  const { name, type } = term;
  const value = sale[name] ?? null;
  if (type === "checkbox") return value === true;
  if (value === null || value.length === 0) return "";
  if (name === "earlyAccess") return shownValue(term, value, sale.currency, zone);
  if (type === "money") return (value / 10 ** digitsOf(sale.currency)).toFixed(digitsOf(sale.currency));
  return type === "datetime-local" ? toLocal(value, zone) : String(value);
}

/**
 * The value that the API takes for a term.
 * @param {Term} term
 * @param {Record<string, string>} values of the whole form, with its currency and zone
 */
export function fromInput({ name, type }, values) {
  const text = values[name] ?? "";
  if (type === "checkbox") return Boolean(text);
  if (text === "") return null;
  if (type === "money") return minorUnits(name, text.trim(), values.currency);
  if (name === "earlyAccess") return earlyStarts(text, values.zone);
  if (type === "flag") return text === "true";
  return type === "datetime-local" ? fromLocal(name, text, values.zone) : type === "number" ? Number(text) : text;
}

/**
 * @param {string} text with a scope and its start on each line
 * @param {string} zone
 */
function earlyStarts(text, zone) {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [, scope, day, time] = /^\s*(\S+)\s+(\d{4}-\d\d-\d\d)[ T](\d\d:\d\d(?::\d\d)?)\s*$/.exec(line) ?? [];
      if (!scope)
        throw Problem.inField("earlyAccess", say("A scope and its start on each line, such as vip 2030-06-18 19:30"));
      return { scope, startsAt: fromLocal("earlyAccess", `${day}T${time}`, zone) };
    });
}

/**
 * Reads an amount by its digits, since 19.99 times 100 is not 1999 in floating point.
 * @param {string} field
 * @param {string} text
 * @param {string} currency
 */
export function minorUnits(field, text, currency) {
  if (!/^[A-Z]{3}$/.test(currency))
    throw Problem.inField("currency", say("Write a code in three capitals, such as CNY."));
  const digits = digitsOf(currency);
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (!whole || fraction.length > digits) {
    throw Problem.inField(field, say("Write an amount with no commas and at most {} digits after the point.", digits));
  }
  return Number(whole + fraction.padEnd(digits, "0"));
}
