import { h } from "preact";
import { useState } from "preact/hooks";
import { submitted, tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { useOperation } from "./actions.js";
import { Confirm, Filters, Form } from "./form.js";
import { admin, may, post } from "./operator.js";
import { filtered, heading, Paged, when } from "./parts.js";
import { explain, say } from "./words.js";
import { fromLocal, zoneField } from "./zones.js";

/** @typedef {{id: string, type: string, value: string, reason: string | null, expiresAt: string | null}} Ban */

const { article, button, div, form, h2, input, label, li, section, small, ul } = tags;
const TYPES = /** @type {Record<string, string>} */ ({ BUYER: say("Buyer"), IP: say("Address or range") });

export function Blacklist() {
  const [filters, setFilters] = useState({});
  const fields = [
    { name: "type", label: say("Ban a"), choices: TYPES },
    { name: "value", label: say("Id or address"), required: true },
    { name: "reason", label: say("Reason") },
    { name: "expiresAt", label: say("Until"), type: "datetime-local", hint: say("Empty for good") },
    zoneField(),
    { name: "cancelUnpaidOrders", label: say("Cancel the buyer's unpaid orders"), type: "checkbox" },
  ];

  /** @type {Record<string, (ban: Ban) => import("../common/tags.js").Children>} */
  const columns = {
    [say("Type")]: (ban) => TYPES[ban.type],
    [say("Value")]: (ban) => [
      ban.value,
      ban.value !== ban.value.trim() && div(null, small({ class: "muted" }, say("With a space at its start or end"))),
    ],
    [say("Reason")]: (ban) => ban.reason,
    [say("Until")]: (ban) => when(ban.expiresAt),
    ...(may("admin") && {
      [say("Actions")]: (ban) =>
        h(Confirm, {
          text: say("Lift"),
          question: say("{} will be able to buy again.", ban.value),
          save: () => admin(`/blacklist/${ban.id}`, { method: "DELETE" }).then(() => say("The ban is lifted.")),
        }),
    }),
  };

  return section(
    null,
    heading(say("Blacklist")),
    may("admin") &&
      div(
        { class: "board" },
        article(null, h2(null, say("Add one")), h(Form, { groups: { "": fields }, submit: say("Ban"), save: add })),
        h(Import, null),
      ),
    h(Filters, {
      fields: [{ name: "q", label: say("Search values and reasons"), type: "search" }],
      onChange: setFilters,
    }),
    h(Paged, { name: say("Bans"), route: filtered("/blacklist", filters), none: say("Nobody is banned."), columns }),
  );
}

/** @type {import("./form.js").Save} */
async function add({ type, value: typed, reason, expiresAt: until, zone, cancelUnpaidOrders }, _, fields) {
  const value = typed.trim();
  const expiresAt = fromLocal("expiresAt", until, zone);
  /** @type {Ban[]} */
  const earlier = value ? (await admin(filtered("/blacklist", { value }))).items : [];
  const end = (/** @type {string | null} */ time) => (time ? Date.parse(time) : Infinity);
  const isShortened = earlier.some((ban) => ban.type === type && end(expiresAt) < end(ban.expiresAt));
  if (isShortened && !confirm(say("{} is already banned for longer. Shorten that ban?", value))) return;
  const { cancelledOrders } = await post("/blacklist", {
    type,
    value,
    reason: reason || null,
    expiresAt,
    cancelUnpaidOrders: Boolean(cancelUnpaidOrders),
  });
  fields.reset();
  const banned = say("{} is banned.", value);
  return cancelUnpaidOrders ? `${banned} ${say("Orders cancelled: {}.", cancelledOrders)}` : banned;
}

function Import() {
  const { busy, problem, run } = useOperation();

  /** @param {HTMLFormElement} fields */
  async function upload(fields) {
    const { added, unchanged, ignoredColumns } = await admin("/blacklist/import", {
      method: "POST",
      body: /** @type {File} */ (new FormData(fields).get("file")),
    });
    const outcome = say("{} added, {} unchanged.", added, unchanged);
    return ignoredColumns ? `${outcome} ${say("Ignored columns: {}.", ignoredColumns.join(", "))}` : outcome;
  }

  return article(
    null,
    h2(null, say("Import a file")),
    form(
      { onSubmit: submitted((_, fields) => run(() => upload(fields))) },
      label(
        null,
        say("File"),
        input({ type: "file", name: "file", required: true }),
        small({ class: "muted" }, say("CSV with the columns type and value, and perhaps reason and expiresAt")),
      ),
      problem && [
        notice("bad", problem.lines.length ? say("Nothing was added. Mend these lines:") : explain(problem)),
        problem.lines.length > 0 &&
          ul(
            null,
            problem.lines.map(({ line, detail }) => li(null, say("Line {}: {}", line, detail))),
          ),
      ],
      button({ type: "submit", "aria-busy": busy }, say("Import")),
    ),
  );
}
