import { h } from "preact";
import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { nameOf, whenLoaded } from "../common/views.js";
import { withOwnStart } from "./buyer.js";
import { Buying } from "./buying.js";
import { calendarButton } from "./calendar.js";
import { Countdown, useNow } from "./clock.js";
import { beaconNotice, HowDrawn } from "./draw-check.js";
import { badges, picture, price, stateAt, unitsLeft, validity } from "./offer.js";
import { looksLikeDraw } from "./quick-draw.js";
import { OtherVariants } from "./variants.js";
import { loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

const { article, div, h1, h2, p } = tags;

/** @type {Record<Sale["state"], import("../common/polling.js").Interval | null>} */
const INTERVALS = {
  SCHEDULED: { millis: 2000, maxMillis: 10_000 },
  OPEN: { millis: 2000, maxMillis: 4000 },
  PAUSED: { millis: 2000, maxMillis: 4000 },
  SOLD_OUT: { millis: 2000, maxMillis: 10_000 },
  ENDED: null,
};

/** @param {{id: string}} props */
export function SalePage({ id }) {
  /** @type {import("../common/hooks.js").Loaded<Sale>} */
  const loaded = useLoaded(
    () => ask(`/sales/${id}`).then(withOwnStart),
    id,
    (/** @type {Sale} */ sale) => INTERVALS[sale.state] ?? null,
  );
  return whenLoaded(loaded, (sale) => h(Offer, { sale, reloadSale: loaded.reload, key: id }), loadingWords);
}

/** @param {{sale: Sale, reloadSale: () => void}} props */
function Offer({ sale, reloadSale }) {
  const time = useNow();
  const state = stateAt(sale, time);
  const takesEntries = looksLikeDraw(sale) && (sale.entriesOpenAt === null || time >= Date.parse(sale.entriesOpenAt));
  return div(
    null,
    article(
      { class: "offer" },
      picture(sale),
      div(
        null,
        badges(sale, state),
        price(sale),
        h1(null, nameOf(sale)),
        sale.subtitle && p({ class: "muted" }, sale.subtitle),
        sale.campaignId && h(OtherVariants, { sale }),
        validity(sale),
        unitsLeft(sale),
        countdown(sale, state, takesEntries),
        state === "SCHEDULED" && calendarButton(sale.id, nameOf(sale), sale.startsAt),
        beaconNotice(sale, state),
        h(Buying, { sale, state, takesEntries, reloadSale }),
      ),
    ),
    sale.rules && article(null, h2(null, say("rules")), p({ class: "rules" }, sale.rules)),
    sale.seedHash && h(HowDrawn, { sale }),
  );
}

/**
 * @param {Sale} sale
 * @param {string} state
 * @param {boolean} takesEntries
 */
function countdown({ entriesOpenAt, startsAt, endsAt }, state, takesEntries) {
  if (state !== "SCHEDULED") return state === "OPEN" && endsAt && h(Countdown, { label: say("endsIn"), until: endsAt });
  if (takesEntries) return h(Countdown, { label: say("drawIn"), until: startsAt });
  return h(Countdown, { label: say(entriesOpenAt ? "entriesOpenIn" : "startsIn"), until: entriesOpenAt ?? startsAt });
}
