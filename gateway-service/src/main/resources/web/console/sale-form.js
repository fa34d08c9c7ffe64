import { h } from "preact";
import { useRef, useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { whenLoaded } from "../common/views.js";
import { Form } from "./form.js";
import { admin } from "./operator.js";
import { heading, loadingWords } from "./parts.js";
import { SaleCreator, SaleEditor } from "./sale-writer.js";
import { fromInput, hasTimes, termsOf, toInput, withoutPreset } from "./terms.js";
import { say } from "./words.js";
import { DEVICE_ZONE, withSeconds, zoneField } from "./zones.js";

/** @typedef {import("./terms.js").Terms} Terms */
/** @typedef {import("./terms.js").Term} Term */

const { article, section } = tags;
const DEFAULTS = {
  kind: "GOODS",
  mode: "FIRST_COME",
  quickDrawSeconds: 5,
  challenge: "NONE",
  currency: "CNY",
  maxQuantity: 1,
  onePerBuyer: true,
  allowRebuy: true,
  paymentWindowSeconds: 1800,
  paymentGraceSeconds: 60,
  maxClaimsPerSecond: 10_000,
  draft: true,
};

/** @param {{id?: string}} props */
export function SaleForm({ id }) {
  const loaded = useLoaded(() => (id ? admin(`/sales/${id}`) : Promise.resolve(DEFAULTS)), `${id}`);
  return section(
    null,
    heading(id ? say("Edit sale") : say("New sale")),
    article(
      null,
      whenLoaded(loaded, (sale) => h(Editor, { opened: sale }), loadingWords),
    ),
  );
}

/** @param {{opened: Terms}} props */
function Editor({ opened }) {
  // The form keeps the sale as it was opened, so that a refresh cannot make an untouched field look changed.
  const [sale] = useState(opened);
  const [writer] = useState(() => (sale.id ? new SaleEditor(sale) : new SaleCreator()));
  const [shape, setShape] = useState({ kind: sale.kind, mode: sale.mode });
  const shownZone = useRef(DEVICE_ZONE);
  const groups = termsOf(shape);
  const terms = Object.values(groups).flat();
  for (const term of terms) {
    term.value = toInput(term, sale, DEVICE_ZONE);
    term.disabled = sale.id && term.fixed;
  }
  groups[say("When")].splice(1, 0, zoneField());

  /**
   * @param {Term} term
   * @param {Record<string, string>} values
   * @param {string} zone
   */
  function isUntouched(term, values, zone) {
    const typed = values[term.name] ?? "";
    return (
      toInput(term, sale, zone) ===
      (term.type === "checkbox" ? Boolean(typed) : term.type === "datetime-local" ? withSeconds(typed) : typed)
    );
  }

  /**
   * A saved time names the same instant in any zone, so it is rewritten when the zone changes. A typed one stays as typed.
   * @param {Record<string, string>} values
   * @param {HTMLFormElement} form
   */
  function follow(values, form) {
    for (const term of terms) {
      if (values.zone !== shownZone.current && hasTimes(term) && isUntouched(term, values, shownZone.current)) {
        const input = /** @type {HTMLInputElement} */ (form.elements.namedItem(term.name));
        input.value = String(toInput(term, sale, values.zone));
      }
    }
    shownZone.current = values.zone;
    setShape({ kind: values.kind ?? sale.kind, mode: values.mode ?? sale.mode });
  }

  /** @type {import("./form.js").Save} */
  async function save(values) {
    const sent = terms.filter((term) => !sale.id || !(term.fixed || isUntouched(term, values, values.zone)));
    const typed = sent.map((term) => [term.name, fromInput(term, { currency: sale.currency, ...values })]);
    const saved = await writer.save(withoutPreset(Object.fromEntries(typed)));
    if (!saved) return;
    location.hash = `/sales/${saved.id}`;
    return saved.draft ? say("Saved as a draft. Buyers see it once you publish it.") : say("The sale is saved.");
  }

  return h(Form, {
    groups,
    submit: sale.id ? say("Save changes") : say("Create sale"),
    save,
    onInput: follow,
    needsButton: true,
  });
}
