import { Problem } from "../common/api.js";
import { say } from "./words.js";

const DAY_MILLIS = 86_400_000;

export const DEVICE_ZONE = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** @returns {import("./form.js").Field} */
export function zoneField(value = DEVICE_ZONE) {
  const zones = new Set([value, DEVICE_ZONE, "UTC", ...Intl.supportedValuesOf("timeZone")]);
  return {
    name: "zone",
    label: say("Time zone of these times"),
    value,
    choices: Object.fromEntries([...zones].map((zone) => [zone, zone.replaceAll("_", " ")])),
  };
}

/**
 * What a clock in this zone shows, in the form of a datetime-local input.
 * @param {string | number} time
 * @param {string} zone
 */
export function toLocal(time, zone) {
  // Swedish is the locale that writes dates as ISO 8601 does.
  return new Date(time).toLocaleString("sv", { timeZone: zone }).replace(" ", "T");
}

/** @param {string} local from a datetime-local input, which may leave the seconds out */
export function withSeconds(local) {
  return local && `${local}:00`.slice(0, 19);
}

/**
 * The instant at which a clock in this zone shows the time, by the zone's offset on that day.
 * @param {string} field
 * @param {string} local
 * @param {string} zone
 */
export function fromLocal(field, local, zone) {
  if (!local) return null;
  const asUtc = Date.parse(`${withSeconds(local)}Z`);
  if (Number.isNaN(asUtc)) throw Problem.inField(field, say("Write a year of four digits."));
  const offsetAt = (/** @type {number} */ time) => Date.parse(`${toLocal(time, zone)}Z`) - time;
  const candidates = new Set([-DAY_MILLIS, DAY_MILLIS].map((shift) => asUtc - offsetAt(asUtc + shift)));
  const instants = [...candidates].filter((time) => time + offsetAt(time) === asUtc);
  if (instants.length === 1) return new Date(instants[0]).toISOString();
  throw Problem.inField(
    field,
    instants.length === 0
      ? say("That time does not exist in this zone, because the clocks go forward then.")
      : say("That time comes twice in this zone, because the clocks go back then. Give it in UTC."),
  );
}
