import { h } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { tags } from "../common/tags.js";
import { badge, empty, whenLoaded } from "../common/views.js";
import { amounts, booksPanel, unitsBar } from "./books.js";
import { campaignControls, waveControls } from "./campaign-controls.js";
import { Import } from "./campaign-import.js";
import { Filters } from "./form.js";
import { admin, may } from "./operator.js";
import { count, exportButton, figures, filtered, heading, loadingWords, Paged } from "./parts.js";
import { SALE_COLUMNS } from "./sales.js";
import { inWords, say } from "./words.js";

/** @typedef {import("./campaigns.js").Campaign} Campaign */
/** @typedef {import("./books.js").Books & {startsAt: string, sales: number, states: Record<string, number>}} Wave */
/** @typedef {import("./books.js").Books & {sales: number, waves: Wave[]}} CampaignBooks */

const { a, article, div, h2, p, section } = tags;

/** The books of a large campaign take longer to add up, so they are read less often. */
const MILLIS_PER_SALE = 2;

/** @param {{id: string}} props */
export function CampaignView({ id }) {
  const route = `/campaigns/${id}`;
  const campaign = useLoaded(
    () => admin(route),
    id,
    () => ({ millis: 10_000 }),
  );
  /** @type {import("../common/hooks.js").Loaded<CampaignBooks>} */
  const books = useLoaded(
    () => admin(`${route}/books`),
    id,
    ({ sales }) => ({ millis: 1500 + sales * MILLIS_PER_SALE }),
  );
  const waves = books.value?.waves ?? [];
  return section(
    null,
    whenLoaded(
      campaign,
      (/** @type {Campaign} */ value) => [
        heading(value.title, may("admin") && [waveControls(id, waves), campaignControls(value)]),
        summary(value),
        whenLoaded(
          books,
          (totals) =>
            totals.sales === 0
              ? article(null, empty(say("This campaign has no sales yet.")))
              : [
                  article(null, booksPanel(totals)),
                  div(
                    { class: "board waves" },
                    waves.map((wave) => waveCard(value, wave)),
                  ),
                ],
          loadingWords,
        ),
        may("admin") && h(Import, { campaign: value }),
        waves.length > 0 && h(SalesOfWaves, { campaign: value, waves }),
      ],
      loadingWords,
    ),
  );
}

/** @param {Campaign} campaign */
function summary({ id, timeZone, maxUnitsPerBuyer, maxUnitsPerProduct }) {
  const limit = (/** @type {number | null} */ units) => units ?? say("No limit");
  return p(
    { class: "row" },
    say("{} · For a buyer: {} · Of one product: {}", timeZone, limit(maxUnitsPerBuyer), limit(maxUnitsPerProduct)),
    a({ href: `/#/campaigns/${id}`, target: "_blank" }, say("Open the storefront")),
    exportButton(say("Export sales"), `/campaigns/${id}/sales.csv`),
    exportButton(say("Export orders"), `/campaigns/${id}/orders.csv`),
  );
}

/**
 * @param {Campaign} campaign
 * @param {Wave} wave
 */
function waveCard(campaign, wave) {
  const { startsAt } = wave;
  const name = startInZone(startsAt, campaign);
  return article(
    { key: startsAt, "aria-label": name },
    div(
      { class: "row apart heading" },
      h2(null, name),
      div(
        { class: "row" },
        Object.entries(wave.states).map(([state, sales]) => badge(state, `${inWords(state)} ${count(sales)}`)),
      ),
    ),
    unitsBar(wave),
    figures([
      [inWords("sold"), count(wave.sold), "key sold"],
      [inWords("pendingPayment"), count(wave.pendingPayment), "key pendingPayment"],
      [inWords("available"), count(wave.available), "key available"],
    ]),
    p({ class: "muted" }, say("{} received, {} refunded", amounts(wave, "received"), amounts(wave, "refunded"))),
    div(
      { class: "row" },
      may("admin") && waveControls(campaign.id, [wave], startsAt),
      exportButton(say("Export orders"), filtered(`/campaigns/${campaign.id}/orders.csv`, { startsAt })),
    ),
  );
}

/** @param {{campaign: Campaign, waves: Wave[]}} props */
function SalesOfWaves({ campaign, waves }) {
  const [filters, setFilters] = useState({});
  const choices = Object.fromEntries(waves.map(({ startsAt }) => [startsAt, startInZone(startsAt, campaign)]));
  const fields = [
    { name: "q", label: say("Search titles and ids"), type: "search" },
    { name: "startsAt", label: say("Wave"), choices: { "": say("Any"), ...choices } },
  ];
  return [
    h2(null, say("Sales")),
    h(Filters, { fields, onChange: setFilters }),
    h(Paged, {
      name: say("Sales"),
      route: filtered("/sales", { ...filters, campaignId: campaign.id }),
      none: say("There are no sales yet."),
      columns: { ...SALE_COLUMNS, [say("Starts")]: (sale) => startInZone(sale.startsAt, campaign) },
    }),
  ];
}

/**
 * @param {string} time
 * @param {Campaign} campaign
 */
function startInZone(time, { timeZone }) {
  const seconds = new Date(time).getUTCSeconds() > 0;
  return new Date(time).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: seconds ? "medium" : "short",
    hourCycle: "h23",
    timeZone,
  });
}
