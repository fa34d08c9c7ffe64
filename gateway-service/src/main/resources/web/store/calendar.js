import { saveFile } from "../common/files.js";
import { tags } from "../common/tags.js";
import { now } from "./clock.js";
import { say } from "./words.js";

const { button } = tags;

/** A line of iCalendar has at most 75 bytes, with its name. A character that is not ASCII takes up to four. */
const LINE = /[ -~]{1,60}$|.{1,15}/gsu;

/**
 * A button that downloads a start as an iCalendar event, with a reminder five minutes before it.
 * @param {string} id lets a calendar recognise an entry that it already has
 * @param {string} title
 * @param {string} startsAt
 */
export function calendarButton(id, title, startsAt) {
  function save() {
    const lines = [
      "BEGIN:VCALENDAR",
      "VERSION:2.0",
      "PRODID:-//Seckill//Storefront//EN",
      "BEGIN:VEVENT",
      `UID:${id}@${location.hostname}`,
      `DTSTAMP:${utc(now())}`,
      `DTSTART:${utc(startsAt)}`,
      "DURATION:PT15M",
      `SUMMARY:${text(title)}`,
      `URL:${folded(location.href)}`,
      "BEGIN:VALARM",
      "ACTION:DISPLAY",
      `DESCRIPTION:${text(title)}`,
      "TRIGGER:-PT5M",
      "END:VALARM",
      "END:VEVENT",
      "END:VCALENDAR",
    ];
    saveFile(`${id}.ics`, new Blob([`${lines.join("\r\n")}\r\n`], { type: "text/calendar" }));
  }
  return button({ type: "button", class: "secondary outline calendar", onClick: save }, say("addToCalendar"));
}

/** @param {string | number} time */
function utc(time) {
  return new Date(time).toISOString().replace(/[-:]|\.\d+/g, "");
}

/** @param {string} value */
function text(value) {
  return folded(value.replace(/[\\;,]/g, "\\$&").replace(/\p{Cc}+/gu, " "));
}

/** @param {string} value */
function folded(value) {
  return value.match(LINE)?.join("\r\n ") ?? "";
}
