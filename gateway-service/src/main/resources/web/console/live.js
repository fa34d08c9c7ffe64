import { h } from "preact";
import { useMemo } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { badge, notice, whenLoaded } from "../common/views.js";
import { Chart } from "./chart.js";
import { controlsOf } from "./controls.js";
import { admin, may } from "./operator.js";
import { count, figures, grid, heading, inWords, loadingWords, stateBadge, when } from "./parts.js";
import { acceptedIn, Traffic } from "./traffic.js";

/** @typedef {import("./sales.js").Sale} Sale */
/** @typedef {import("./traffic.js").Funnel} Funnel */
/** @typedef {Record<"sold" | "pendingPayment" | "queued" | "available" | "unsold" | "stock", number | null>} Units */
/** @typedef {Units & Record<"received" | "refunded" | "owed", number> & {balanced: boolean, currency: string}} Books */
/** @typedef {{parts: Record<string, {status: string}>, gateways: number | null, backlog: Record<string, number | null>}} Health */

const { a, article, div, h2, p, section } = tags;
const LOW_STOCK = 0.05;
const UNITS = /** @type {const} */ (["sold", "pendingPayment", "queued", "available", "unsold"]);
const LAYERS = {
  activity: "1 Activity",
  address: "2 Address",
  buyer: "3 Buyer",
  blacklist: "4 Blacklist",
  rate: "5 Rate",
  stock: "Stock",
};
const everySecond = () => 1000;

/**
 * Each panel is read by itself, so that one store's outage leaves the others in view.
 * @param {{id: string}} props
 */
export function Live({ id }) {
  const traffic = useMemo(() => new Traffic(), [id]);
  const sale = useLoaded(() => admin(`/sales/${id}`), id, everySecond);
  const books = useLoaded(() => admin(`/sales/${id}/books`), id, everySecond);
  const health = useLoaded(() => admin("/health"), id, everySecond);
  const funnel = useLoaded(
    async () => {
      const totals = await admin(`/sales/${id}/funnel`);
      traffic.add(totals);
      return totals;
    },
    id,
    everySecond,
  );
  return section(
    null,
    whenLoaded(sale, (value) => title(value, sale.reload), loadingWords),
    sale.problem?.status !== 404 && [
      article(
        null,
        whenLoaded(books, (value) => stock(value, sale.value), loadingWords),
      ),
      div({ class: "board" }, charts(traffic.seconds)),
      div(
        { class: "board" },
        article(null, h2(null, "Funnel"), whenLoaded(funnel, layers, loadingWords)),
        article(null, h2(null, "Health"), whenLoaded(health, parts, loadingWords)),
      ),
    ],
  );
}

/**
 * @param {Sale} sale
 * @param {() => void} onChange
 */
function title(sale, onChange) {
  return [
    heading(sale.title, may("admin") && controlsOf(sale, onChange)),
    p(
      { class: "row" },
      stateBadge(sale.state),
      sale.draft && stateBadge("DRAFT"),
      `${money(sale.price, sale.currency)} · ${when(sale.startsAt)} to ${when(sale.endsAt)}`,
      a({ href: `#/sales/${sale.id}/orders` }, "Orders and refunds"),
    ),
  ];
}

/**
 * @param {Books} books
 * @param {Sale | undefined} sale
 */
function stock(books, sale) {
  const isLow = sale?.state !== "ENDED" && books.stock !== null && (books.available ?? 0) < LOW_STOCK * books.stock;
  return [
    div(
      { class: "row apart heading" },
      h2(null, `Stock: ${books.stock === null ? "no limit" : count(books.stock)}`),
      books.balanced ? badge("UP", "The books balance") : badge("DUE", "The books do not balance just now"),
    ),
    isLow && notice("warn", `Under 5% of the stock is left: ${count(books.available)} available.`),
    div(
      { class: "stack", "aria-hidden": true },
      UNITS.map((state) => div({ class: state, style: { flexGrow: books[state] ?? 0 } })),
    ),
    figures([
      ...UNITS.map(
        (state) => /** @type {[string, string, string]} */ ([inWords(state), count(books[state]), `key ${state}`]),
      ),
      ["Refunds owed", money(books.owed, books.currency)],
    ]),
    p(
      { class: "muted" },
      `${money(books.received, books.currency)} received, ${money(books.refunded, books.currency)} refunded`,
    ),
  ];
}

/** @param {import("./traffic.js").Second[]} seconds */
function charts(seconds) {
  const last = seconds.at(-1);
  return [
    article(
      null,
      h2(null, `Requests a second: ${count(last?.requests ?? null)}`),
      h(Chart, {
        name: "Requests a second",
        series: ["All", "Accepted"],
        rows: seconds.map((second) => [second.time, second.requests, second.accepted]),
      }),
    ),
    article(
      null,
      h2(null, `Latency past the layers${last?.slowest ? `: 99% within ${count(last.slowest)} ms` : ""}`),
      h(Chart, {
        name: "Latency",
        series: ["Median, ms", "99th percentile, ms"],
        rows: seconds.map((second) => [second.time, second.median, second.slowest]),
      }),
    ),
  ];
}

/** @param {Funnel} funnel */
function layers(funnel) {
  const accepted = acceptedIn(funnel);
  let reached = funnel.requests;
  /** @type {{name: string, reached: number, refused: number | null}[]} */
  const rows = Object.entries(LAYERS).map(([layer, name]) => {
    const row = { name, reached, refused: funnel.layers[layer] - (layer === "stock" ? accepted : 0) };
    reached -= row.refused;
    return row;
  });
  return div(
    { class: "funnel" },
    grid("Funnel", [...rows, { name: "Accepted", reached: accepted, refused: null }], {
      Layer: (row) => row.name,
      Share: (row) => div({ class: "bar", style: { width: `${(100 * row.reached) / Math.max(1, funnel.requests)}%` } }),
      Reached: (row) => count(row.reached),
      Refused: (row) => count(row.refused),
    }),
  );
}

/** @param {Health} health */
function parts({ parts, gateways, backlog }) {
  return [
    p(
      { class: "row" },
      Object.entries(parts).map(([name, { status }]) => badge(status, `${inWords(name)} ${status.toLowerCase()}`)),
      badge("", `Gateways: ${count(gateways)}`),
    ),
    h2(null, "Backlog"),
    figures(Object.entries(backlog).map(([queue, waiting]) => [inWords(queue), count(waiting)])),
  ];
}
