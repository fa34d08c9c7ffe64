import { h } from "preact";
import { useState } from "preact/hooks";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { Filters } from "./form.js";
import { filtered, heading, Paged, when } from "./parts.js";
import { ALL_TERMS } from "./terms.js";
import { ACTIONS, inWords, say } from "./words.js";

/** @typedef {{at: string, operator: string, action: string, target: string, details: Record<string, any>}} Entry */

const { details: disclosure, div, section, small, summary } = tags;
const LINES_SHOWN = 4;

/** @type {Record<string, (entry: Entry) => import("../common/tags.js").Children>} */
const columns = {
  [say("When")]: (entry) => when(entry.at),
  [say("Who")]: (entry) => entry.operator,
  [say("Did")]: ({ action }) => [div(null, ACTIONS[action]), small({ class: "muted" }, action)],
  [say("To")]: (entry) => small(null, entry.target),
  [say("Details")]: (entry) => folded(lines(entry.details)),
};

export function AuditLog() {
  const [filters, setFilters] = useState({});
  const fields = [
    { name: "operator", label: say("Operator") },
    { name: "action", label: say("Action"), choices: { "": say("Any"), ...ACTIONS } },
    { name: "target", label: say("Id of a sale, order or ban") },
  ];
  return section(
    null,
    heading(say("Audit log")),
    h(Filters, { fields, onChange: setFilters }),
    h(Paged, {
      name: say("Audit log"),
      route: filtered("/audit-log", filters),
      none: say("Nothing has been changed yet."),
      columns,
    }),
  );
}

/** @param {import("../common/tags.js").Children[]} all */
function folded(all) {
  const rest = all.slice(LINES_SHOWN);
  return div(
    { class: "details" },
    all.slice(0, LINES_SHOWN),
    rest.length > 0 && disclosure(null, summary(null, small(null, say("Details"))), rest),
  );
}

/**
 * One line for each detail that has a value. An edit's details hold the value before it and the one after.
 * @param {Record<string, any>} details
 * @returns {import("../common/tags.js").Children[]}
 */
function lines(details) {
  return Object.entries(details).flatMap(([name, value]) => {
    const isObject = typeof value === "object";
    if (value === null || (isObject && !("to" in value))) return value ? lines(value) : [];
    const term = ALL_TERMS.find((each) => each.name === name);
    const show = (/** @type {any} */ one) =>
      term?.choices?.[one] ?? shown(one, term?.type === "money", details.currency);
    return div(
      null,
      small(
        null,
        `${term?.label ?? inWords(name)}: `,
        isObject ? `${show(value.from)} → ${show(value.to)}` : show(value),
      ),
    );
  });
}

/**
 * @param {any} value
 * @param {boolean} isMoney
 * @param {string | undefined} currency
 */
function shown(value, isMoney, currency) {
  if (value === null) return "–";
  if (Array.isArray(value)) return value.map(({ scope, startsAt }) => `${scope} ${when(startsAt)}`).join(", ");
  if (isMoney) return currency ? money(value, currency) : say("{} minor units", value);
  if (typeof value === "boolean") return value ? say("Yes") : say("No");
  return /^\d{4}-\d\d-\d\dT[\d:.]+Z$/.test(value) ? when(value) : String(value);
}
