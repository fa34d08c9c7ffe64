import { h } from "preact";
import { useState } from "preact/hooks";
import { Problem } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { digitsOf } from "../common/money.js";
import { tags } from "../common/tags.js";
import { whenLoaded } from "../common/views.js";
import { Form } from "./form.js";
import { admin, post } from "./operator.js";
import { heading, loadingWords } from "./parts.js";
import { deviceOffset, fromLocal, toLocal, zoneField } from "./zones.js";

/** @typedef {Record<string, any>} Terms */
/** @typedef {import("./form.js").Field & {fixed?: boolean}} Term */

const { article, section } = tags;
const DEFAULTS = {
  kind: "GOODS",
  mode: "FIRST_COME",
  currency: "CNY",
  maxQuantity: 1,
  onePerBuyer: true,
  allowRebuy: true,
  paymentWindowSeconds: 1800,
  paymentGraceSeconds: 60,
  maxClaimsPerSecond: 10_000,
};

/** @param {{id?: string}} props */
export function SaleForm({ id }) {
  const loaded = useLoaded(() => (id ? admin(`/sales/${id}`) : Promise.resolve(DEFAULTS)), `${id}`);
  return section(
    null,
    heading(id ? "Edit sale" : "New sale"),
    article(
      null,
      whenLoaded(loaded, (sale) => h(Editor, { sale }), loadingWords),
    ),
  );
}

/** @param {{sale: Terms}} props */
function Editor({ sale }) {
  const [shape, setShape] = useState({ kind: sale.kind, mode: sale.mode });
  const zone = deviceOffset(sale.startsAt);
  const groups = termsOf(shape.kind === "VOUCHER", shape.mode === "DRAW", zone);
  const terms = Object.values(groups)
    .flat()
    .filter((term) => term.name !== "zone");
  for (const term of terms) {
    term.value = shown(term, sale, zone);
    term.disabled = sale.id && term.fixed;
  }

  /** @type {import("./form.js").Save} */
  async function save(values, key) {
    const all = { currency: sale.currency, ...values };
    const asked = terms
      .filter((term) => !term.disabled)
      .map((term) => /** @type {const} */ ([term, parsed(term, values[term.name], all)]));
    // Only what was changed, so that an untouched time keeps its milliseconds.
    const changed = asked.filter(
      ([term, value]) => !sale.id || value !== parsed(term, term.value, { currency: sale.currency, zone }),
    );
    const json = Object.fromEntries(changed.map(([term, value]) => [term.name, value]));
    const saved = await (sale.id
      ? admin(`/sales/${sale.id}`, { method: "PATCH", json, headers: { "If-Match": `"${sale.version}"` } })
      : post("/sales", json, key));
    location.hash = `/sales/${saved.id}`;
  }

  return h(Form, {
    groups,
    submit: sale.id ? "Save changes" : "Create sale",
    save,
    onInput: ({ kind = sale.kind, mode = sale.mode }) => setShape({ kind, mode }),
  });
}

/**
 * @param {boolean} isVoucher
 * @param {boolean} isDraw
 * @param {string} zone
 * @returns {Record<string, Term[]>}
 */
function termsOf(isVoucher, isDraw, zone) {
  const only = (/** @type {boolean} */ wanted, /** @type {Term} */ term) => (wanted ? [term] : []);
  return {
    "What is sold": [
      { name: "kind", label: "Kind", choices: { GOODS: "Goods", VOUCHER: "Voucher" }, fixed: true },
      { name: "productId", label: "Product id", required: true, fixed: true },
      { name: "title", label: "Title", required: true },
      { name: "subtitle", label: "Subtitle" },
      { name: "imageUrl", label: "Image address" },
      { name: "shopId", label: "Shop id" },
      { name: "rules", label: "Rules", type: "textarea" },
    ],
    "Price and stock": [
      { name: "currency", label: "Currency", required: true, fixed: true },
      { name: "price", label: "Price", type: "money", required: true, hint: "As on a price tag, such as 1999.00" },
      { name: "listPrice", label: "List price", type: "money" },
      ...only(isVoucher, { name: "faceValue", label: "Face value", type: "money" }),
      {
        name: "stock",
        label: "Stock",
        type: "number",
        required: !isVoucher,
        fixed: true,
        hint: isVoucher ? "Empty for no limit" : undefined,
      },
    ],
    When: [
      { name: "mode", label: "Mode", choices: { FIRST_COME: "First come, first served", DRAW: "Draw" }, fixed: true },
      zoneField(zone),
      ...only(isDraw, {
        name: "entriesOpenAt",
        label: "Entries open at",
        type: "datetime-local",
        hint: "Empty for at once",
      }),
      {
        name: "startsAt",
        label: "Starts at",
        type: "datetime-local",
        required: true,
        hint: isDraw ? "The draw is made then" : undefined,
      },
      { name: "endsAt", label: "Ends at", type: "datetime-local", required: !isVoucher },
      ...only(isVoucher, { name: "validUntil", label: "Valid until", type: "datetime-local" }),
    ],
    Buying: [
      { name: "maxQuantity", label: "Most units in an order", type: "number" },
      { name: "paymentWindowSeconds", label: "Seconds to pay", type: "number" },
      { name: "paymentGraceSeconds", label: "Seconds of grace", type: "number" },
      { name: "maxClaimsPerSecond", label: "Most claims a second", type: "number" },
      { name: "requiredScope", label: "Required scope" },
      {
        name: "buyerRefunds",
        label: "Buyers may refund",
        type: "flag",
        choices: { "": "Only vouchers", true: "Yes", false: "No" },
      },
    ],
    Options: [
      { name: "onePerBuyer", label: "One order per buyer", type: "checkbox", fixed: true },
      { name: "allowRebuy", label: "May try again after a lapse", type: "checkbox" },
      ...only(!isDraw, { name: "waitlist", label: "Waitlist", type: "checkbox" }),
      { name: "holdExpiry", label: "Hold expiry", type: "checkbox" },
      { name: "draft", label: "Draft", type: "checkbox" },
    ],
  };
}

/**
 * @param {Term} term
 * @param {Terms} sale
 * @param {string} zone
 */
function shown({ name, type }, sale, zone) {
  const value = sale[name] ?? null;
  if (type === "checkbox") return value === true;
  if (value === null) return "";
  if (type === "money") return (value / 10 ** digitsOf(sale.currency)).toFixed(digitsOf(sale.currency));
  return type === "datetime-local" ? toLocal(value, zone) : String(value);
}

/**
 * @param {Term} term
 * @param {string | boolean | undefined} typed
 * @param {Record<string, string>} all
 */
function parsed({ name, type }, typed, { currency, zone }) {
  if (type === "checkbox") return Boolean(typed);
  const text = String(typed ?? "");
  if (text === "") return null;
  if (type === "money") return minorUnits(name, text.trim(), currency);
  if (type === "flag") return text === "true";
  return type === "datetime-local" ? fromLocal(text, zone) : type === "number" ? Number(text) : text;
}

/**
 * By its digits, since 19.99 times 100 is not 1999 in floating point.
 * @param {string} field
 * @param {string} text
 * @param {string} currency
 */
function minorUnits(field, text, currency) {
  if (!/^[A-Z]{3}$/.test(currency))
    throw new Problem(400, { field: "currency", detail: "Write a code in three capitals, such as CNY." });
  const digits = digitsOf(currency);
  const [, whole, fraction = ""] = /^(\d+)(?:\.(\d+))?$/.exec(text) ?? [];
  if (!whole || fraction.length > digits)
    throw new Problem(400, {
      field,
      detail: `Write an amount with no commas and at most ${digits} digits after the point.`,
    });
  return Number(whole + fraction.padEnd(digits, "0"));
}
