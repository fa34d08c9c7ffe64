import { h } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { tags } from "../common/tags.js";
import { badge, whenLoaded } from "../common/views.js";
import { withOwnStart } from "./buyer.js";
import { calendarButton } from "./calendar.js";
import { Countdown, now, useNow } from "./clock.js";
import { productCard, stateOfAny } from "./product.js";
import { limitsOf } from "./variants.js";
import { describe, loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Campaign} Campaign */
/** @typedef {import("../common/api.js").Wave} Wave */

const { button, div, h1, p, section, small, strong } = tags;

/**
 * A campaign, with a tab for each wave.
 * @param {{id: string, wave?: string}} props the wave to open, counted from 1
 */
export function CampaignPage({ id, wave }) {
  const loaded = useLoaded(
    () => ask(`/campaigns/${id}`).then(withOwnStarts),
    id,
    (campaign) => (campaign.state === "ENDED" ? null : { millis: 3000, maxMillis: 10_000 }),
  );
  return whenLoaded(
    loaded,
    (campaign) => h(Waves, { campaign, asked: Number(wave) - 1, key: `${id}/${wave}` }),
    loadingWords,
  );
}

/** @param {{campaign: Campaign, asked: number}} props */
function Waves({ campaign, asked }) {
  const { waves, timeZone } = campaign;
  const time = useNow(500);
  const [chosen, setChosen] = useState(() => (waves[asked] ?? waveOfNow(waves)).startsAt);
  const wave = waves.find(({ startsAt }) => startsAt === chosen) ?? waveOfNow(waves);
  const tabs = useRef(/** @type {HTMLElement | null} */ (null));
  const selected = () =>
    /** @type {HTMLElement | null | undefined} */ (tabs.current?.querySelector("[aria-selected=true]"));
  useEffect(() => {
    selected()?.scrollIntoView({ block: "nearest", inline: "center" });
    if (tabs.current?.contains(document.activeElement)) selected()?.focus();
  }, [wave.startsAt]);

  /** @param {Wave | undefined} other */
  function choose(other) {
    if (!other) return;
    setChosen(other.startsAt);
    history.replaceState(null, "", `#/campaigns/${campaign.id}/${waves.indexOf(other) + 1}`);
  }

  /** @param {KeyboardEvent} event */
  function step({ key }) {
    if (key === "ArrowLeft" || key === "ArrowRight")
      choose(waves[waves.indexOf(wave) + (key === "ArrowLeft" ? -1 : 1)]);
  }

  return section(
    null,
    div(
      { class: "hero" },
      h1(null, campaign.title),
      p(null, [limitsOf(campaign), say("timesIn", zoneName(wave.startsAt, timeZone))].filter(Boolean).join(" · ")),
    ),
    div(
      { class: "waves", role: "tablist", "aria-label": say("waves"), ref: tabs, onKeyDown: step },
      waves.map((each) =>
        button(
          {
            role: "tab",
            key: each.startsAt,
            "aria-selected": each === wave,
            tabIndex: each === wave ? 0 : -1,
            onClick: () => choose(each),
          },
          small(null, inZone(each.startsAt, timeZone, { month: "short", day: "numeric" })),
          strong(null, clockTime(each.startsAt, timeZone)),
          small(null, describe("sale", stateOfAny(salesOf(each), time))),
        ),
      ),
    ),
    div(
      { role: "tabpanel", "aria-label": clockTime(wave.startsAt, timeZone) },
      timing(campaign, wave, time),
      div(
        { class: "products" },
        wave.products.map((product) => productCard(product, time)),
      ),
    ),
  );
}

/**
 * Counts down to the buyer's own next start in the wave, or else to its end.
 * @param {Campaign} campaign
 * @param {Wave} wave
 * @param {number} time
 */
function timing(campaign, wave, time) {
  const sales = salesOf(wave).filter((sale) => sale.state !== "ENDED");
  const next = sales
    .filter((sale) => Date.parse(sale.startsAt) > time)
    .sort((one, other) => Date.parse(one.startsAt) - Date.parse(other.startsAt))
    .at(0);
  const end = Math.max(...sales.map((sale) => Date.parse(sale.endsAt ?? "")));
  const title = `${campaign.title} ${clockTime(wave.startsAt, campaign.timeZone)}`;
  return div(
    { class: "row apart timing" },
    next
      ? [
          div(
            { class: "row" },
            h(Countdown, { label: say("startsIn"), until: next.startsAt }),
            next.isEarly && badge("OPEN", say("earlyAccess")),
          ),
          calendarButton(`${campaign.id}-${Date.parse(wave.startsAt)}`, title, next.startsAt),
        ]
      : end > time && h(Countdown, { label: say("endsIn"), until: new Date(end).toISOString() }),
  );
}

/**
 * The latest wave that is on sale, or else the next to come, or else the last.
 * @param {Wave[]} waves
 */
function waveOfNow(waves) {
  const inState = (/** @type {string} */ state) => waves.filter((wave) => stateOfAny(salesOf(wave), now()) === state);
  return inState("OPEN").at(-1) ?? inState("SCHEDULED").at(0) ?? waves[waves.length - 1];
}

/** @param {Wave} wave */
function salesOf(wave) {
  return wave.products.flatMap((product) => product.variants);
}

/** @param {Campaign} campaign */
function withOwnStarts(campaign) {
  for (const product of campaign.waves.flatMap((wave) => wave.products)) {
    product.variants = product.variants.map(withOwnStart);
  }
  return campaign;
}

/**
 * @param {string} time
 * @param {string} timeZone
 */
function clockTime(time, timeZone) {
  return inZone(time, timeZone, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

/**
 * @param {string} time
 * @param {string} timeZone
 * @param {Intl.DateTimeFormatOptions} parts
 */
function inZone(time, timeZone, parts) {
  return new Date(time).toLocaleString(locale, { ...parts, timeZone });
}

/**
 * @param {string} time
 * @param {string} timeZone
 */
function zoneName(time, timeZone) {
  const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "short" }).formatToParts(new Date(time));
  return parts.find(({ type }) => type === "timeZoneName")?.value ?? timeZone;
}
