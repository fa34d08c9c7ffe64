import { useEffect, useState } from "preact/hooks";
import { ask } from "../common/api.js";
import { tags } from "../common/tags.js";
import { say } from "./words.js";

const { p, strong } = tags;

/** The server's time when this page's own steady clock read zero. The device's date is never read. */
let origin = 0;

export async function setClock() {
  const sent = performance.now();
  const { now } = await ask("/time");
  origin = Date.parse(now) - (sent + performance.now()) / 2;
  return origin;
}

export function now() {
  return origin + performance.now();
}

/** The server's time, for a view that follows it. */
export function useNow(everyMillis = 100) {
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), everyMillis);
    return () => clearInterval(timer);
  }, []);
  return now();
}

/** @param {{label: string, until: string}} props */
export function Countdown({ label, until }) {
  const seconds = Math.max(0, Math.ceil((Date.parse(until) - useNow()) / 1000));
  const days = Math.floor(seconds / 86_400);
  const time = new Date(seconds * 1000).toISOString().slice(11, 19);
  return p(null, label, " ", strong({ class: "countdown", role: "timer" }, days > 0 && say("days", days), time));
}
