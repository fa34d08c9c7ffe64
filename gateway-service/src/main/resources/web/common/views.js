import { otherLanguage, switchLanguage } from "./language.js";
import { tags } from "./tags.js";

/** @typedef {import("./tags.js").Children} Children */
/** @typedef {import("./api.js").Problem} Problem */
/** @typedef {"good" | "warn" | "bad" | "quiet"} Tone */

const { a, button, div, li, p, span } = tags;

/** @type {Record<string, Tone>} */
const TONES = {
  OPEN: "good",
  PAID: "good",
  UP: "good",
  SUCCEEDED: "good",
  DELIVERED: "good",
  RETRYING: "bad",
  GIVEN_UP: "bad",
  UNMATCHED: "bad",
  SCHEDULED: "warn",
  PAUSED: "warn",
  QUEUED: "warn",
  PENDING_PAYMENT: "warn",
  REFUNDING: "warn",
  DUE: "warn",
  REJECTED: "bad",
  FAILED: "bad",
  DOWN: "bad",
  DISPUTE_OPEN: "bad",
  DISPUTE_LOST: "bad",
};

/**
 * @param {string} state
 * @param {string} text
 */
export function badge(state, text) {
  return span({ class: `badge ${TONES[state] ?? "quiet"}` }, text);
}

/**
 * @param {Tone} tone
 * @param {Children[]} children
 */
export function notice(tone, ...children) {
  return p({ class: `notice ${tone}`, role: tone === "bad" ? "alert" : "status" }, ...children);
}

/**
 * The title of a sale or an order, with its variant.
 * @param {{title: string | null, variant: string | null, productId?: string}} item
 */
export function nameOf({ title, variant, productId }) {
  return [title ?? productId, variant].filter(Boolean).join(" · ");
}

/** @param {string} text */
export function empty(text) {
  return p({ class: "empty" }, text);
}

/** @param {string} text */
export function loading(text) {
  return p({ class: "empty", "aria-busy": true, role: "status" }, text);
}

/**
 * @param {string} route
 * @param {string} text
 * @param {boolean} current
 */
export function menuItem(route, text, current) {
  return li(null, a({ href: `#${route}`, "aria-current": current ? "page" : undefined }, text));
}

export function languageItem() {
  return li(
    null,
    button({ class: "secondary outline", lang: otherLanguage.locale, onClick: switchLanguage }, otherLanguage.name),
  );
}

/**
 * @param {string} name of whoever is signed in
 * @param {string} signOutText
 * @param {() => void} signOut
 */
export function accountItems(name, signOutText, signOut) {
  return [
    li(null, span({ class: "account muted", title: name }, name)),
    li(null, button({ class: "secondary outline", onClick: signOut }, signOutText)),
  ];
}

/**
 * Shows a value once it is there, and until then why it is not.
 * @template T
 * @param {import("./hooks.js").Loaded<T>} loaded
 * @param {(value: T) => Children} show
 * @param {{loading: string, retry: string, explain: (problem: Problem) => string}} words
 */
export function whenLoaded({ value, problem, reload }, show, words) {
  return div(
    null,
    problem &&
      notice(
        "bad",
        words.explain(problem),
        " ",
        value === undefined && button({ class: "secondary", onClick: reload }, words.retry),
      ),
    value === undefined ? !problem && loading(words.loading) : show(value),
  );
}
