import { h } from "preact";
import { tags } from "../common/tags.js";
import { Confirm } from "./form.js";
import { admin, hasShadowToken, isInShadow, post, switchLane } from "./operator.js";
import { Act } from "./parts.js";

const { a } = tags;

/**
 * What an operator can do to a sale.
 * @param {import("./sales.js").Sale} sale
 * @param {() => void} onChange
 */
export function controlsOf({ id, state, draft, stock }, onChange) {
  const route = `/sales/${id}`;
  const turn = (/** @type {string} */ text) =>
    h(Act, { key: text, text, work: () => post(`${route}/${text.toLowerCase()}`).then(onChange) });
  const purge = () =>
    admin(`${route}/rehearsal`, { method: "DELETE" }).then(() => (isInShadow() ? location.assign("#/") : onChange()));
  return [
    a({ href: `#${route}/edit`, role: "button", class: "secondary outline" }, "Edit"),
    state !== "ENDED" && [
      turn(draft ? "Publish" : "Unpublish"),
      turn(state === "PAUSED" ? "Resume" : "Pause"),
      stock !== null &&
        h(Confirm, {
          text: "Adjust stock",
          question: "Units that you add can be sold at once, and a sold unit cannot be taken back.",
          fields: [
            {
              name: "delta",
              label: "Units to add",
              type: "number",
              required: true,
              hint: "Negative to take some away",
            },
          ],
          save: ({ delta }, key) => post(`${route}/stock-adjustments`, { delta: Number(delta) }, key).then(onChange),
        }),
      h(Confirm, {
        text: "End sale",
        question: "An ended sale cannot be opened again. Unpaid orders can still be paid.",
        save: () => post(`${route}/end`).then(onChange),
      }),
    ],
    !isInShadow() &&
      h(Confirm, {
        text: "Rehearse",
        question: "This opens a twin of the sale in the shadow lane, starting now. It touches nothing real.",
        save: () => post(`${route}/rehearsal`).then(() => (hasShadowToken() ? switchLane(route) : onChange())),
      }),
    h(Confirm, {
      text: "Purge rehearsal",
      question: "This deletes the sale's shadow twin, with its orders and payments.",
      save: purge,
    }),
  ];
}
