import { useEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../common/api.js";
import { tags } from "../common/tags.js";
import { askAsBuyer, ownKey } from "./buyer.js";
import { solveCaptcha } from "./captcha.js";
import { now } from "./clock.js";
import { say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */

/**
 * @typedef {object} Pass
 * @property {() => Promise<Record<string, string>>} headers gives what a claim must carry, and first solves the challenge if need be
 * @property {() => void} discard is for a pass that the gateway has refused
 */

const { div, p } = tags;

/** A pass lasts 15 minutes. Each page asks for it at a random time from 10 to 5 minutes before the start, or at once after that. */
const LEAD_MILLIS = 300_000 * (1 + Math.random());

const MARGIN_MILLIS = 5000;

/**
 * Gets the buyer's pass during the countdown, so that their tap need not wait for it.
 * @param {Sale} sale
 * @param {boolean} mayBuySoon
 * @returns {Pass & {view: import("preact").ComponentChildren}}
 */
export function usePass(sale, mayBuySoon) {
  const box = useRef(/** @type {HTMLDivElement | null} */ (null));
  const solving = useRef(/** @type {{challenge: string, done: Promise<void>} | null} */ (null));
  const wasRefused = useRef(false);
  const latest = useRef(sale);
  const [showsCaptcha, setShowsCaptcha] = useState(false);
  latest.current = sale;

  /** @returns {{pass: string, expiresAt: string} | null} */
  function stored() {
    const kept = JSON.parse(localStorage.getItem(ownKey("pass")) ?? "null");
    const isGood = kept?.wave === waveOf(latest.current) && Date.parse(kept.expiresAt) > now() + MARGIN_MILLIS;
    return isGood ? kept : null;
  }

  async function solve() {
    const { id } = latest.current;
    const challenge = await askAsBuyer(`/sales/${id}/challenge`);
    if (challenge.type === "NONE" || !box.current) return;
    setShowsCaptcha(challenge.type === "CAPTCHA");
    const solution = await (
      challenge.type === "CAPTCHA" ? solveCaptcha(challenge, box.current) : work(challenge)
    ).finally(() => setShowsCaptcha(false));
    const earned = await askAsBuyer(`/sales/${id}/pass`, { method: "POST", json: { solution } });
    localStorage.setItem(ownKey("pass"), JSON.stringify({ ...earned, wave: waveOf(latest.current) }));
  }

  /** @returns {Promise<Record<string, string>>} */
  async function headers() {
    const { challenge = "NONE" } = latest.current;
    if (!stored() && (challenge !== "NONE" || wasRefused.current)) {
      // An operator who changes the challenge must not leave buyers waiting for a captcha that is down.
      if (solving.current?.challenge !== challenge)
        solving.current = { challenge, done: solve().finally(() => (solving.current = null)) };
      await solving.current.done;
    }
    const kept = stored();
    return kept ? { "X-Seckill-Pass": kept.pass } : {};
  }

  function discard() {
    wasRefused.current = true;
    localStorage.removeItem(ownKey("pass"));
  }

  const isNear = mayBuySoon && now() > Date.parse(opensAt(sale)) - LEAD_MILLIS;
  // If this fails, the tap tries again and shows why.
  useEffect(() => void (isNear && headers().catch(() => null)), [isNear, sale.challenge, waveOf(sale)]);
  const view = div(
    { key: "captcha", class: "captcha", hidden: !showsCaptcha },
    p(null, say("solveCaptcha")),
    div({ ref: box }),
  );
  return { headers, discard, view };
}

/**
 * @param {{algorithm: string, challenge: string, salt: string, signature: string, maxnumber: number}} puzzle
 * @returns {Promise<string>}
 */
async function work(puzzle) {
  if (!isSecureContext) throw new Problem(403, { code: "NEEDS_HTTPS" });
  const worker = new Worker(new URL("solver.js", import.meta.url), { type: "module" });
  const number = await new Promise((found) => {
    worker.onmessage = ({ data }) => found(data);
    worker.onerror = () => found(null);
    worker.postMessage(puzzle);
  });
  worker.terminate();
  if (number === null) throw new Problem(403, { code: "CHALLENGE_REQUIRED" });
  const { algorithm, challenge, salt, signature } = puzzle;
  return btoa(JSON.stringify({ algorithm, challenge, number, salt, signature }));
}

/** @param {Sale} sale */
function waveOf({ id, campaignId, startsAt }) {
  return campaignId ? `${campaignId} ${startsAt}` : id;
}

/**
 * A draw that names no time takes entries at once.
 * @param {Sale} sale
 */
function opensAt({ mode, quickDrawSeconds, entriesOpenAt, startsAt }) {
  return mode === "DRAW" && !quickDrawSeconds ? (entriesOpenAt ?? new Date(0).toISOString()) : startsAt;
}
