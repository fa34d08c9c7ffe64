import { useState } from "preact/hooks";
import { ask } from "../common/api.js";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { empty, whenLoaded } from "../common/views.js";
import { badges, picture, price, unitsLeft } from "./offer.js";
import { loadingWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

const { a, article, button, div, h1, h2, p, section } = tags;
const ORDER = ["OPEN", "SCHEDULED", "PAUSED", "SOLD_OUT", "ENDED"];
const AT_A_TIME = 100;

/** The list of sales. */
export function Shelf() {
  const [limit, setLimit] = useState(AT_A_TIME);
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Page<Sale>>} */
  const sales = useLoaded(
    () => ask(`/sales?limit=${limit}`),
    `${limit}`,
    () => 5000,
  );
  return section(
    null,
    h1(null, say("sales")),
    whenLoaded(
      sales,
      ({ items, next }) => [
        items.length === 0 && empty(say("noSales")),
        div(
          { class: "shelf" },
          [...items].sort((one, other) => ORDER.indexOf(one.state) - ORDER.indexOf(other.state)).map(card),
        ),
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

/** @param {Sale} sale */
function card(sale) {
  return article(
    { class: "card", key: sale.id },
    picture(sale),
    div(
      null,
      badges(sale, sale.state),
      h2(null, a({ href: `#/sales/${sale.id}` }, sale.title)),
      price(sale),
      unitsLeft(sale),
    ),
  );
}
