/** Every offset from UTC that is in use, as RFC 3339 writes it. */
const OFFSETS = [
  ...Array.from({ length: 27 }, (_, index) => (index - 12) * 60),
  -570,
  -210,
  -150,
  210,
  270,
  330,
  345,
  390,
  525,
  570,
  630,
  765,
  825,
]
  .sort((one, other) => one - other)
  .map(spell);

/**
 * @param {string} offset
 * @returns {import("./form.js").Field}
 */
export function zoneField(offset = deviceOffset()) {
  return {
    name: "zone",
    label: "Time zone of these times",
    value: offset,
    choices: Object.fromEntries(OFFSETS.map((each) => [each, `UTC${each}`])),
  };
}

/** @param {string} [time] at which, since summer time changes it */
export function deviceOffset(time) {
  return spell(-(time ? new Date(time) : new Date()).getTimezoneOffset());
}

/**
 * What a clock at this offset shows, in the form of a datetime-local input.
 * @param {string} time
 * @param {string} offset
 */
export function toLocal(time, offset) {
  return new Date(Date.parse(time) - Date.parse(`1970-01-01T00:00:00${offset}`)).toISOString().slice(0, 19);
}

/**
 * @param {string} local from such an input, which may leave the seconds out
 * @param {string} offset
 */
export function fromLocal(local, offset) {
  return local ? `${local}:00`.slice(0, 19) + offset : null;
}

/** @param {number} minutes */
function spell(minutes) {
  return (minutes < 0 ? "-" : "+") + new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16);
}
