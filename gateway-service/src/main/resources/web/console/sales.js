import { h } from "preact";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { may } from "./operator.js";
import { count, heading, inWords, Paged, stateBadge, when } from "./parts.js";

/** @typedef {import("../common/api.js").Sale & {draft: boolean}} Sale */

const { a, section } = tags;

export function Sales() {
  /** @type {Record<string, (sale: Sale) => import("../common/tags.js").Children>} */
  const columns = {
    Title: (sale) => a({ href: `#/sales/${sale.id}` }, sale.title),
    State: (sale) => stateBadge(sale.draft ? "DRAFT" : sale.state),
    Kind: (sale) => inWords(sale.kind) + (sale.mode === "DRAW" ? ", by draw" : ""),
    Price: (sale) => money(sale.price, sale.currency),
    Left: (sale) => (sale.stock === null ? "No limit" : `${count(sale.remaining)} of ${count(sale.stock)}`),
    Starts: (sale) => when(sale.startsAt),
  };
  return section(
    null,
    heading("Sales", may("admin") && a({ href: "#/sales/new", role: "button" }, "New sale")),
    h(Paged, { name: "Sales", route: "/sales", none: "There are no sales yet.", columns: () => columns }),
  );
}
