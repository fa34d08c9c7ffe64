import { locale } from "./language.js";

/**
 * Shows a time in the browser's zone, and names the zone.
 * @param {string} time
 */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(locale, {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: "h23",
    timeZoneName: "short",
  });
}
