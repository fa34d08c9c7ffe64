import { h } from "preact";
import { useState } from "preact/hooks";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { nameOf } from "../common/views.js";
import { Filters } from "./form.js";
import { may } from "./operator.js";
import { count, filtered, heading, Paged, stateBadge, when } from "./parts.js";
import { choicesOf, inWords, say } from "./words.js";

/** @typedef {import("../common/api.js").Sale & {draft: boolean, unsold: number | null}} Sale */

const { a, section } = tags;

/** @type {Record<string, (sale: Sale) => import("../common/tags.js").Children>} */
export const SALE_COLUMNS = {
  [say("Title")]: (sale) => a({ href: `#/sales/${sale.id}` }, nameOf(sale)),
  [say("State")]: (sale) => stateBadge(sale.draft ? "DRAFT" : sale.state),
  [say("Kind")]: (sale) => (sale.mode === "DRAW" ? say("{}, by draw", inWords(sale.kind)) : inWords(sale.kind)),
  [say("Price")]: (sale) => money(sale.price, sale.currency),
  [say("Left")]: unitsLeft,
  [say("Starts")]: (sale) => when(sale.startsAt),
};

export function Sales() {
  const [filters, setFilters] = useState({});
  const fields = [
    { name: "q", label: say("Search titles and ids"), type: "search" },
    { name: "state", label: say("State"), choices: choicesOf(["OPEN", "SCHEDULED", "PAUSED", "SOLD_OUT", "ENDED"]) },
  ];
  return section(
    null,
    heading(say("Sales"), may("admin") && a({ href: "#/sales/new", role: "button" }, say("New sale"))),
    h(Filters, { fields, onChange: setFilters }),
    h(Paged, {
      name: say("Sales"),
      route: filtered("/sales", filters),
      none: say("There are no sales yet."),
      columns: SALE_COLUMNS,
    }),
  );
}

/** @param {Sale} sale */
function unitsLeft({ state, stock, remaining, unsold }) {
  if (stock === null) return say("No limit");
  return state === "ENDED" ? say("{} of {} unsold", count(unsold), stock) : say("{} of {}", count(remaining), stock);
}
