import { h } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../common/hooks.js";
import { submitted, tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { Form } from "./form.js";
import { admin, may, post } from "./operator.js";
import { Act, count, heading, Paged, when } from "./parts.js";
import { fromLocal, zoneField } from "./zones.js";

/** @typedef {{id: string, type: string, value: string, reason: string | null, expiresAt: string | null}} Ban */

const { article, button, div, form, h2, input, label, li, section, small, ul } = tags;
const TYPES = /** @type {Record<string, string>} */ ({ BUYER: "Buyer", IP: "Address or range" });

export function Blacklist() {
  const [changes, setChanges] = useState(0);
  const onChange = () => setChanges((before) => before + 1);
  const fields = [
    { name: "type", label: "Ban a", choices: TYPES },
    { name: "value", label: "Id or address", required: true },
    { name: "reason", label: "Reason" },
    { name: "expiresAt", label: "Until", type: "datetime-local", hint: "Empty for good" },
    zoneField(),
  ];

  /** @type {import("./form.js").Save} */
  const ban = ({ type, value, reason, expiresAt, zone }) =>
    post("/blacklist", { type, value, reason: reason || null, expiresAt: fromLocal(expiresAt, zone) }).then(onChange);

  /** @type {(reload: () => void) => Record<string, (ban: Ban) => import("../common/tags.js").Children>} */
  const columns = (reload) => ({
    Type: (entry) => TYPES[entry.type],
    Value: (entry) => entry.value,
    Reason: (entry) => entry.reason,
    Until: (entry) => when(entry.expiresAt),
    ...(may("admin") && {
      Actions: (entry) =>
        h(Act, {
          key: entry.id,
          text: "Lift",
          work: () => admin(`/blacklist/${entry.id}`, { method: "DELETE" }).then(reload),
        }),
    }),
  });

  return section(
    null,
    heading("Blacklist"),
    may("admin") &&
      div(
        { class: "board" },
        article(null, h2(null, "Add one"), h(Form, { groups: { "": fields }, submit: "Ban", save: ban })),
        h(Import, { onChange }),
      ),
    h(Paged, { key: changes, name: "Bans", route: "/blacklist", none: "Nobody is banned.", columns }),
  );
}

/** @param {{onChange: () => void}} props */
function Import({ onChange }) {
  const { busy, problem, run } = useAction();
  const [outcome, setOutcome] = useState("");

  /** @param {HTMLFormElement} fields */
  async function upload(fields) {
    setOutcome("");
    const { added, unchanged, ignoredColumns } = await admin("/blacklist/import", {
      method: "POST",
      body: /** @type {File} */ (new FormData(fields).get("file")),
    });
    setOutcome(
      `${count(added)} added, ${count(unchanged)} unchanged.${ignoredColumns ? ` Ignored columns: ${ignoredColumns.join(", ")}.` : ""}`,
    );
    onChange();
  }

  return article(
    null,
    h2(null, "Import a file"),
    form(
      { onSubmit: submitted((_, fields) => run(() => upload(fields))) },
      label(
        null,
        "File",
        input({ type: "file", name: "file", required: true }),
        small({ class: "muted" }, "CSV with the columns type and value, and perhaps reason and expiresAt"),
      ),
      outcome && notice("good", outcome),
      problem && [
        notice("bad", problem.lines.length ? "Nothing was added. Mend these lines:" : problem.message),
        problem.lines.length > 0 &&
          ul(
            null,
            problem.lines.map(({ line, detail }) => li(null, `Line ${line}: ${detail}`)),
          ),
      ],
      button({ type: "submit", "aria-busy": busy }, "Import"),
    ),
  );
}
