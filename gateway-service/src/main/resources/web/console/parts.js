import { h } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { tags } from "../common/tags.js";
import { dateAndTime } from "../common/time.js";
import { badge, empty, whenLoaded } from "../common/views.js";
import { Act } from "./actions.js";
import { admin, download } from "./operator.js";
import { explain, inWords, say } from "./words.js";

/** @typedef {import("../common/tags.js").Children} Children */

const { article, button, dd, div, dl, dt, h1, table, tbody, td, th, thead, tr } = tags;

const REFRESH = { millis: 5000, maxMillis: 30_000 };

export const loadingWords = { loading: say("Loading…"), retry: say("Try again"), explain };

/** @param {number | null} value */
export function count(value) {
  return value === null ? "–" : value.toLocaleString(locale);
}

/**
 * @param {string | null} time
 */
export function when(time) {
  return time === null ? "–" : dateAndTime(time);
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
            // A row's open dialog must stay with its item when the list is refreshed.
            { key: keyOf(/** @type {Record<string, string>} */ (item)) },
            Object.values(columns).map((cell) => td(null, cell(item))),
          ),
        ),
      ),
    ),
  );
}

/** @param {Record<string, string>} item */
function keyOf({ id, refundId, orderId, paymentId }) {
  return id ?? (paymentId ? refundId : orderId);
}

/**
 * Adds to a route the filters that are not empty.
 * @param {string} route
 * @param {Record<string, string>} filters
 */
export function filtered(route, filters) {
  const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString();
  return query ? `${route}?${query}` : route;
}

/**
 * A list of the API, a page at a time.
 * @param {object} props
 * @param {string} props.name
 * @param {string} props.route
 * @param {string} props.none
 * @param {Record<string, (item: any) => Children>} props.columns
 * @param {import("../common/polling.js").Interval} [props.refresh]
 */
export function Paged({ name, route, none, columns, refresh = REFRESH }) {
  const [place, setPlace] = useState({ route, cursors: /** @type {string[]} */ ([]) });
  const cursors = place.route === route ? place.cursors : [];
  const setCursors = (/** @type {string[]} */ cursors) => setPlace({ route, cursors });
  const address = `${route}${route.includes("?") ? "&" : "?"}limit=50${cursors.length ? `&cursor=${cursors.at(-1)}` : ""}`;
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<unknown>>} */
  const page = useLoaded(
    () => admin(address),
    address,
    () => refresh,
  );
  return article(
    null,
    whenLoaded(
      page,
      ({ items, next }) => [
        items.length ? grid(name, items, columns) : empty(route.includes("?") ? say("Nothing matches.") : none),
        div(
          { class: "row" },
          cursors.length > 0 &&
            button(
              { class: "secondary outline", onClick: () => setCursors(cursors.slice(0, -1)) },
              say("Previous page"),
            ),
          next &&
            button({ class: "secondary outline", onClick: () => setCursors([...cursors, next]) }, say("Next page")),
        ),
      ],
      loadingWords,
    ),
  );
}

/**
 * @param {string} text
 * @param {string} route
 */
export function exportButton(text, route) {
  return h(Act, { text, work: () => download(route) });
}
