import { useState } from "preact/hooks";
import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { dateAndTime } from "../common/time.js";
import { empty, nameOf, whenLoaded } from "../common/views.js";
import { withOwnStart } from "./buyer.js";
import { now } from "./clock.js";
import { badges, picture, price, stateAt, unitsLeft } from "./offer.js";
import { describe, loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

const { a, article, button, div, h1, h2, p, section } = tags;
const ORDER = ["OPEN", "SCHEDULED", "PAUSED", "SOLD_OUT", "ENDED"];
const AT_A_TIME = 100;

/** The campaigns that have not ended, and the sales that belong to none. */
export function Shelf() {
  const [limit, setLimit] = useState(AT_A_TIME);
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<Sale>>} */
  const sales = useLoaded(
    () => read(limit),
    `${limit}`,
    () => ({ millis: 5000, maxMillis: 30_000 }),
  );
  /** @type {import("../common/api.js").Campaign[]} */
  const campaigns =
    useLoaded(
      () => ask("/campaigns?limit=20&state=OPEN,SCHEDULED,PAUSED,SOLD_OUT"),
      "campaigns",
      () => ({ millis: 30_000, maxMillis: 60_000 }),
    ).value?.items ?? [];
  return section(
    null,
    h1(null, say("sales")),
    campaigns.map(banner),
    whenLoaded(
      sales,
      ({ items, next }) => [
        items.length + campaigns.length === 0 && empty(say("noSales")),
        div({ class: "shelf" }, items.map(withOwnStart).sort(byUrgency).map(card)),
        next &&
          limit < 10 * AT_A_TIME &&
          p(
            { class: "empty" },
            button({ class: "secondary", onClick: () => setLimit(limit + AT_A_TIME) }, say("more")),
          ),
      ],
      loadingWords,
    ),
  );
}

/**
 * The plain list has the latest starts first. If it is cut short, what is on sale now or soon is asked for separately.
 * @param {number} limit
 * @returns {Promise<import("../common/api.js").Page<Sale>>}
 */
async function read(limit) {
  const page = await ask(`/sales?limit=${limit}&campaignId=none`);
  if (!page.next) return page;
  const others = await Promise.all(
    ["OPEN", "PAUSED,SOLD_OUT", "SCHEDULED&order=earliest"].map((query) =>
      ask(`/sales?limit=${limit}&campaignId=none&state=${query}`),
    ),
  );
  const byId = new Map([page, ...others].flatMap(({ items }) => items).map((sale) => [sale.id, sale]));
  return { items: [...byId.values()], next: page.next };
}

/**
 * @param {Sale} one
 * @param {Sale} other
 */
function byUrgency(one, other) {
  const later = Date.parse(one.startsAt) - Date.parse(other.startsAt);
  return ORDER.indexOf(one.state) - ORDER.indexOf(other.state) || (one.state === "SCHEDULED" ? later : -later);
}

/** @param {import("../common/api.js").Campaign} campaign */
function banner({ id, title, state, startsAt }) {
  const isAhead = Date.parse(startsAt) > now();
  return a(
    { href: `#/campaigns/${id}`, class: "hero", key: id },
    h2(null, title),
    p(null, describe("sale", state), isAhead && ` · ${dateAndTime(startsAt)}`, " →"),
  );
}

/** @param {Sale} sale */
function card(sale) {
  return article(
    { class: "card", key: sale.id },
    picture(sale),
    div(
      null,
      badges(sale, stateAt(sale, now())),
      h2(null, a({ href: `#/sales/${sale.id}` }, nameOf(sale))),
      price(sale),
      unitsLeft(sale),
    ),
  );
}
