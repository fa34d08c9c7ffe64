import { h } from "preact";
import { Act } from "./actions.js";
import { campaignFields, campaignIn } from "./campaigns.js";
import { Confirm } from "./form.js";
import { admin, hasShadowToken, isInShadow, post, switchLane } from "./operator.js";
import { say } from "./words.js";

/** @typedef {import("./campaign.js").Wave} Wave */

/**
 * What an operator can do to one wave, or to all of them.
 * @param {string} id of the campaign
 * @param {Wave[]} waves
 * @param {string} [startsAt] of the one wave
 */
export function waveControls(id, waves, startsAt) {
  const route = `/campaigns/${id}`;
  const has = (/** @type {string[]} */ ...states) => waves.some((wave) => states.some((state) => state in wave.states));
  const change = (/** @type {string} */ how) => () =>
    post(`${route}/${how}`, { startsAt }).then(({ changed }) => say("Sales changed: {}.", changed));
  const named = (/** @type {string} */ forWave, /** @type {string} */ forAll) => (startsAt ? forWave : forAll);
  return [
    has("DRAFT") &&
      h(Confirm, {
        text: named(say("Publish"), say("Publish all")),
        question: say("Buyers will see these sales. Any whose start has passed goes on sale now."),
        save: change("publish"),
      }),
    has("OPEN", "SCHEDULED", "SOLD_OUT") &&
      h(Act, { text: named(say("Pause"), say("Pause all")), work: change("pause") }),
    has("PAUSED") && h(Act, { text: named(say("Resume"), say("Resume all")), work: change("resume") }),
    has("DRAFT", "OPEN", "SCHEDULED", "SOLD_OUT", "PAUSED") &&
      h(Confirm, {
        text: named(say("End wave"), say("End all")),
        question: say("An ended sale cannot be opened again. Unpaid orders can still be paid."),
        save: change("end"),
      }),
    waves.length > 0 &&
      !isInShadow() &&
      h(Confirm, {
        text: named(say("Rehearse"), say("Rehearse all")),
        question: say(
          "This opens twins of these sales in the shadow lane, with the first wave starting now. It touches nothing real.",
        ),
        save: () =>
          post(`${route}/rehearsal`, { wave: startsAt }).then(() =>
            hasShadowToken() ? switchLane(route) : say("The rehearsal has begun."),
          ),
      }),
  ];
}

/**
 * What an operator can do to the campaign itself.
 * @param {import("./campaigns.js").Campaign} campaign
 */
export function campaignControls(campaign) {
  const route = `/campaigns/${campaign.id}`;
  return [
    h(Confirm, {
      text: say("Edit"),
      question: say("A changed limit applies to the next claim. Orders that exist stay."),
      fields: campaignFields(campaign),
      async save(values, _, form) {
        // Only what the operator has touched is sent, so that a colleague's change of another field is kept.
        const touched = Object.entries(campaignIn(values)).filter(([name]) => isTouched(form.elements.namedItem(name)));
        await admin(route, { method: "PATCH", json: Object.fromEntries(touched) });
        return say("The campaign is saved.");
      },
    }),
    h(Confirm, {
      text: say("Purge rehearsal"),
      question: say("This deletes the campaign's shadow twin, with its orders and payments."),
      async save() {
        await admin(`${route}/rehearsal`, { method: "DELETE" });
        if (isInShadow()) location.assign("#/campaigns");
        return say("The rehearsal is purged.");
      },
    }),
  ];
}

/** @param {Element | RadioNodeList | null} field */
function isTouched(field) {
  return field instanceof HTMLSelectElement
    ? !field.selectedOptions[0].defaultSelected
    : field instanceof HTMLInputElement && field.value !== field.defaultValue;
}
