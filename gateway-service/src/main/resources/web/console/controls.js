import { h } from "preact";
import { tags } from "../common/tags.js";
import { Act } from "./actions.js";
import { Confirm } from "./form.js";
import { admin, hasShadowToken, isInShadow, post, switchLane } from "./operator.js";
import { say } from "./words.js";

const { a } = tags;

/**
 * What an operator can do to a sale.
 * @param {import("./sales.js").Sale} sale
 */
export function controlsOf({ id, state, draft, stock }) {
  const route = `/sales/${id}`;
  const change = (/** @type {string} */ how, /** @type {string} */ result) => () =>
    post(`${route}/${how}`).then(() => result);

  /**
   * @param {string} part of the sale, or nothing for the sale itself
   * @param {string} result
   */
  const remove = (part, result) => async () => {
    await admin(route + part, { method: "DELETE" });
    if (!part || isInShadow()) location.assign("#/");
    return result;
  };
  return [
    a({ href: `#${route}/edit`, role: "button", class: "secondary outline" }, say("Edit")),
    state !== "ENDED" && [
      draft
        ? h(Confirm, {
            text: say("Publish"),
            question:
              state === "OPEN"
                ? say("Its start has passed, so it goes on sale now.")
                : say("Buyers will see the sale."),
            save: change("publish", say("The sale is published.")),
          })
        : h(Act, { text: say("Unpublish"), work: change("unpublish", say("The sale is a draft again.")) }),
      state === "PAUSED"
        ? h(Act, { text: say("Resume"), work: change("resume", say("The sale is resumed.")) })
        : h(Act, { text: say("Pause"), work: change("pause", say("The sale is paused.")) }),
      stock !== null &&
        h(Confirm, {
          text: say("Adjust stock"),
          question: say("Units that you add can be sold at once, and a sold unit cannot be taken back."),
          fields: [
            {
              name: "delta",
              label: say("Units to add"),
              type: "number",
              required: true,
              hint: say("Negative to take some away"),
            },
          ],
          save: ({ delta }, key) =>
            post(`${route}/stock-adjustments`, { delta: Number(delta) }, key).then((sale) =>
              say("The stock is now {}.", sale.stock),
            ),
        }),
      h(Confirm, {
        text: say("End sale"),
        question: say("An ended sale cannot be opened again. Unpaid orders can still be paid."),
        save: change("end", say("The sale has ended.")),
      }),
    ],
    draft &&
      h(Confirm, {
        text: say("Delete draft"),
        question: say("This deletes the draft and its rehearsal for good. A sale that has orders cannot be deleted."),
        save: remove("", say("The draft is deleted.")),
      }),
    !draft &&
      h(Confirm, {
        text: say("Resend events"),
        question: say(
          "The shop gets every event of this sale again, each with the id that it had. Other sales' events may wait behind them.",
        ),
        save: () => post(`${route}/events/resend`).then(({ events }) => say("Events being sent again: {}.", events)),
      }),
    !isInShadow() &&
      h(Confirm, {
        text: say("Rehearse"),
        question: say("This opens a twin of the sale in the shadow lane, starting now. It touches nothing real."),
        save: () =>
          post(`${route}/rehearsal`).then(() =>
            hasShadowToken() ? switchLane(route) : say("The rehearsal has begun."),
          ),
      }),
    h(Confirm, {
      text: say("Purge rehearsal"),
      question: say("This deletes the sale's shadow twin, with its orders and payments."),
      save: remove("/rehearsal", say("The rehearsal is purged.")),
    }),
  ];
}
