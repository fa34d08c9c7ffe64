import { ask, newKey, Problem } from "../common/api.js";
import { admin, post } from "./operator.js";
import { ALL_TERMS } from "./terms.js";
import { say } from "./words.js";

/** @typedef {import("./terms.js").Terms} Terms */

/** Creates one sale, however often its form is corrected and sent again after a lost reply. */
export class SaleCreator {
  #key = newKey();

  /**
   * The requests whose outcome is unknown. They share a key, so at most one of them has made a sale.
   * @type {Terms[]}
   */
  #unanswered = [];

  /**
   * @param {Terms} terms
   * @returns {Promise<Terms | null>} the sale, or null if the operator declined a warning
   */
  async save(terms) {
    return (await confirmsEffect({ draft: true, startsAt: terms.startsAt }, terms)) ? this.#create(terms) : null;
  }

  /**
   * @param {Terms} terms
   * @returns {Promise<Terms>}
   */
  async #create(terms) {
    try {
      return await post("/sales", terms, this.#key);
    } catch (failure) {
      if (Problem.from(failure).isInDoubt) this.#unanswered.push(terms);
      if (!isKeyTaken(failure)) throw failure;
    }
    for (const earlier of this.#unanswered) {
      const made = await post("/sales", earlier, this.#key).catch((failure) =>
        isKeyTaken(failure) ? null : Promise.reject(failure),
      );
      if (made) return this.#correct(made.id, earlier, terms);
    }
    throw Problem.inField("", say("An earlier try has made this sale. Find it in the list of sales."));
  }

  /**
   * @param {string} id
   * @param {Terms} earlier
   * @param {Terms} terms
   */
  async #correct(id, earlier, terms) {
    const changed = ALL_TERMS.filter(({ name }) => differ(earlier[name], terms[name]));
    if (!changed.some((term) => term.fixed)) {
      return admin(`/sales/${id}`, {
        method: "PATCH",
        json: Object.fromEntries(changed.map(({ name }) => [name, terms[name]])),
      });
    }
    await post(`/sales/${id}/unpublish`);
    await admin(`/sales/${id}`, { method: "DELETE" });
    this.#key = newKey();
    this.#unanswered = [];
    return this.#create(terms);
  }
}

/** Edits a sale. A colleague's change of its terms is pointed out once, and a change of its stock or state is no obstacle. */
export class SaleEditor {
  #seen;

  /** @param {Terms} sale */
  constructor(sale) {
    this.#seen = sale;
  }

  /**
   * @param {Terms} patch
   * @returns {Promise<Terms | null>} the sale, or null if the operator declined a warning
   */
  async save(patch) {
    const route = `/sales/${this.#seen.id}`;
    const latest = await admin(route);
    const byOthers = ALL_TERMS.filter(
      ({ name, fixed }) => !fixed && differ(latest[name], this.#seen[name]) && differ(latest[name], patch[name]),
    );
    this.#seen = latest;
    if (byOthers.length > 0) {
      const labels = [...new Set(byOthers.map((term) => term.label))].join(", ");
      throw Problem.inField(
        "",
        say("The sale has changed since you opened it: {}. Save again to apply your changes on top.", labels),
      );
    }
    if (latest.state !== "ENDED" && !(await confirmsEffect(latest, { ...latest, ...patch }))) return null;
    return admin(route, { method: "PATCH", json: patch, headers: { "If-Match": `"${latest.version}"` } });
  }
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function differ(one, other) {
  return JSON.stringify(one) !== JSON.stringify(other);
}

/** @param {unknown} failure */
function isKeyTaken(failure) {
  return Problem.from(failure).field === "Idempotency-Key";
}

/**
 * Asks the operator first if the change starts, stops or ends the sale now, by the server's clock.
 * @param {Terms} before
 * @param {Terms} after
 */
async function confirmsEffect(before, after) {
  const now = Date.parse((await ask("/time")).now);
  const hasPassed = (/** @type {string | null | undefined} */ time) => Date.parse(time ?? "") <= now;
  const isOn = (/** @type {Terms} */ sale) =>
    !sale.draft && [sale, ...(sale.earlyAccess ?? [])].some(({ startsAt }) => hasPassed(startsAt));
  if (hasPassed(after.endsAt) || hasPassed(after.validUntil)) {
    return confirm(say("This ends the sale now, and it cannot be opened again. Go on?"));
  }
  if (isOn(before) === isOn(after)) return true;
  return confirm(
    isOn(after) ? say("This puts the sale on sale now. Go on?") : say("This stops a sale that is running. Go on?"),
  );
}
