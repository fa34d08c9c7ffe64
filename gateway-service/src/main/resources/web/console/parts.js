import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction, useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { badge, empty, notice, whenLoaded } from "../common/views.js";
import { admin, download } from "./operator.js";

/** @typedef {import("../common/tags.js").Children} Children */

const { article, button, dd, div, dl, dt, h1, span, table, tbody, td, th, thead, tr } = tags;

export const loadingWords = {
  loading: "Loading…",
  retry: "Try again",
  explain: (/** @type {Error} */ problem) => problem.message,
};

/** @param {number | null} value */
export function count(value) {
  return value === null ? "–" : value.toLocaleString("en");
}

/**
 * In the browser's time zone, which it names.
 * @param {string | null} time
 */
export function when(time) {
  return time === null ? "–" : new Date(time).toLocaleString("sv", { timeZoneName: "longOffset" });
}

/** @param {string} code such as PENDING_PAYMENT or orderService */
export function inWords(code) {
  const words = code
    .replace(/([a-z])([A-Z0-9])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  return words[0].toUpperCase() + words.slice(1);
}

/** @param {string} code */
export function stateBadge(code) {
  return badge(code, inWords(code));
}

/**
 * @param {Children} title
 * @param {Children[]} controls
 */
export function heading(title, ...controls) {
  return div({ class: "row apart heading" }, h1(null, title), div({ class: "row" }, ...controls));
}

/** @param {[name: string, value: Children, className?: string][]} entries */
export function figures(entries) {
  return dl(
    { class: "figures" },
    entries.map(([name, value, className]) => div(null, dt({ class: className }, name), dd(null, value))),
  );
}

/**
 * @template T
 * @param {string} name
 * @param {T[]} items
 * @param {Record<string, (item: T) => Children>} columns
 */
export function grid(name, items, columns) {
  return div(
    { class: "scrolls", role: "region", "aria-label": name, tabIndex: 0 },
    table(
      null,
      thead(
        null,
        tr(
          null,
          Object.keys(columns).map((title) => th({ scope: "col" }, title)),
        ),
      ),
      tbody(
        null,
        items.map((item) =>
          tr(
            null,
            Object.values(columns).map((cell) => td(null, cell(item))),
          ),
        ),
      ),
    ),
  );
}

/**
 * A list of the API, a page at a time.
 * @param {{name: string, route: string, none: string, columns: (reload: () => void) => Record<string, (item: any) => Children>}} props
 */
export function Paged({ name, route, none, columns }) {
  const [cursors, setCursors] = useState(/** @type {string[]} */ ([]));
  const address = `${route}${route.includes("?") ? "&" : "?"}limit=50${cursors.length ? `&cursor=${cursors.at(-1)}` : ""}`;
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<unknown>>} */
  const page = useLoaded(() => admin(address), address);
  return article(
    null,
    whenLoaded(
      page,
      ({ items, next }) => [
        items.length ? grid(name, items, columns(page.reload)) : empty(none),
        div(
          { class: "row" },
          cursors.length > 0 &&
            button({ class: "secondary outline", onClick: () => setCursors(cursors.slice(0, -1)) }, "Previous page"),
          next && button({ class: "secondary outline", onClick: () => setCursors([...cursors, next]) }, "Next page"),
        ),
      ],
      loadingWords,
    ),
  );
}

/**
 * A button for what needs no form and can be undone.
 * @param {{text: string, work: () => Promise<unknown>}} props
 */
export function Act({ text, work }) {
  const { busy, problem, run } = useAction();
  return span(
    null,
    button({ class: "secondary outline", "aria-busy": busy, onClick: () => run(work) }, text),
    problem && notice("bad", problem.message),
  );
}

/**
 * @param {string} text
 * @param {string} route
 */
export function exportButton(text, route) {
  return h(Act, { text, work: () => download(route) });
}
