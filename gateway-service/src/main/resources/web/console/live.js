import { h } from "preact";
import { useMemo } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { badge, nameOf, notice, whenLoaded } from "../common/views.js";
import { booksPanel } from "./books.js";
import { Chart } from "./chart.js";
import { controlsOf } from "./controls.js";
import { admin, may } from "./operator.js";
import { count, figures, grid, heading, loadingWords, stateBadge, when } from "./parts.js";
import { termsTable } from "./terms.js";
import { acceptedIn, Traffic } from "./traffic.js";
import { inWords, say } from "./words.js";

/** @typedef {import("./sales.js").Sale} Sale */
/** @typedef {import("./traffic.js").Funnel} Funnel */
/** @typedef {{parts: Record<string, {status: string, cause?: string}>, gateways: number | null, backlog: Record<string, number | null>}} Health */

const { a, article, details, div, h2, p, section, summary } = tags;
const LAYERS = {
  activity: say("1 Activity"),
  address: say("2 Address"),
  buyer: say("3 Buyer"),
  blacklist: say("4 Blacklist"),
  rate: say("5 Rate"),
  stock: say("Stock"),
};
const everySecond = () => ({ millis: 1000 });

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
    whenLoaded(sale, title, loadingWords),
    sale.problem?.status !== 404 && [
      article(
        null,
        whenLoaded(books, (value) => booksPanel(value, sale.value?.state !== "ENDED"), loadingWords),
      ),
      div({ class: "board" }, charts(traffic.seconds)),
      div(
        { class: "board" },
        article(null, h2(null, say("Funnel")), whenLoaded(funnel, layers, loadingWords)),
        article(null, h2(null, say("Health")), whenLoaded(health, parts, loadingWords)),
      ),
      sale.value && article(null, details(null, summary(null, say("Terms")), termsTable(sale.value))),
    ],
  );
}

/** @param {Sale} sale */
function title(sale) {
  return [
    heading(nameOf(sale), may("admin") && controlsOf(sale)),
    p(
      { class: "row" },
      stateBadge(sale.state),
      sale.draft && stateBadge("DRAFT"),
      say("{} · {} to {}", money(sale.price, sale.currency), when(sale.startsAt), when(sale.endsAt)),
      a({ href: `#/sales/${sale.id}/orders` }, say("Orders and refunds")),
      sale.campaignId && a({ href: `#/campaigns/${sale.campaignId}` }, say("Its campaign")),
    ),
    sale.beaconProblem &&
      sale.state !== "ENDED" &&
      notice(
        "warn",
        sale.beaconProblem === "UNREACHABLE"
          ? say("The draw waits, because no relay of the beacon has given round {}.", `${sale.beaconRound}`)
          : say(
              "The draw waits, because the signature given for the beacon's round {} is wrong.",
              `${sale.beaconRound}`,
            ),
      ),
  ];
}

/** @param {import("./traffic.js").Second[]} seconds */
function charts(seconds) {
  const last = seconds.at(-1);
  return [
    article(
      null,
      h2(null, say("Requests a second: {}", count(last?.requests ?? null))),
      h(Chart, {
        name: say("Requests a second"),
        series: [say("All"), say("Accepted")],
        rows: seconds.map((second) => [second.time, second.requests, second.accepted]),
      }),
    ),
    article(
      null,
      h2(
        null,
        last?.slowest ? say("Latency past the layers: 99% within {} ms", last.slowest) : say("Latency past the layers"),
      ),
      h(Chart, {
        name: say("Latency"),
        series: [say("Median, ms"), say("99th percentile, ms")],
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
    grid(say("Funnel"), [...rows, { name: say("Accepted"), reached: accepted, refused: null }], {
      [say("Layer")]: (row) => row.name,
      [say("Share")]: (row) =>
        div({ class: "bar", style: { width: `${(100 * row.reached) / Math.max(1, funnel.requests)}%` } }),
      [say("Reached")]: (row) => count(row.reached),
      [say("Refused")]: (row) => count(row.refused),
    }),
  );
}

/** @param {Health} health */
function parts({ parts, gateways, backlog }) {
  return [
    p(
      { class: "row" },
      Object.entries(parts).map(([name, { status }]) =>
        badge(status, status === "UP" ? say("{} up", inWords(name)) : say("{} down", inWords(name))),
      ),
      badge("", say("Gateways: {}", count(gateways))),
    ),
    Object.entries(parts).map(
      ([name, { cause }]) => Boolean(cause) && notice("warn", say("{} down", inWords(name)), ": ", cause),
    ),
    h2(null, say("Backlog")),
    figures(Object.entries(backlog).map(([queue, waiting]) => [inWords(queue), count(waiting)])),
    Boolean(backlog.failedEvents) &&
      notice(
        "warn",
        say("The shop's URL has refused events."),
        " ",
        a({ href: "#/events" }, say("See the failed events")),
      ),
  ];
}
