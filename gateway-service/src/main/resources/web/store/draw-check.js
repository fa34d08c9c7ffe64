import { h } from "preact";
import { useState } from "preact/hooks";
import { useLoaded } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { notice } from "../common/views.js";
import { subject } from "./buyer.js";
import { say } from "./words.js";

/** @typedef {import("../common/api.js").Sale} Sale */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const { article, code, details, div, input, label, p, summary } = tags;

/**
 * Says why a draw that is due has not been made.
 * @param {Sale} sale
 * @param {string} state
 */
export function beaconNotice({ beaconRound, beaconProblem, seed }, state) {
  if (beaconRound === null || seed !== null || state !== "OPEN") return null;
  return beaconProblem ? notice("warn", say("beaconIsLate")) : notice("quiet", say("awaitingBeacon"));
}

/** @param {{sale: Sale}} props */
export function HowDrawn({ sale }) {
  const { seedHash, seed, beaconRound, beaconSignature, quickDrawSeconds } = sale;
  const value = (/** @type {string} */ name, /** @type {unknown} */ shown) =>
    shown !== null && p(null, name, " ", code(null, `${shown}`));
  return article(
    null,
    p(null, quickDrawSeconds ? say("howShuffled", quickDrawSeconds) : say("howDrawn")),
    details(
      null,
      summary(null, say("checkDraw")),
      value(say("seedHash"), seedHash),
      value(say("seed"), seed),
      value(say("beaconRound"), beaconRound),
      value(say("beaconSignature"), beaconSignature),
      // Browsers offer their cryptography only to pages on HTTPS or localhost.
      seed && isSecureContext && h(OwnLot, { sale, seed }),
    ),
  );
}

/**
 * Works the buyer's lot out in their own browser, so that they need not take the shop's word for it.
 * @param {{sale: Sale, seed: string}} props
 */
function OwnLot({ sale, seed }) {
  const [buyerId, setBuyerId] = useState(subject);
  const checked = useLoaded(() => check(sale, seed, buyerId), `${seed} ${buyerId}`).value;
  const onInput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => setBuyerId(event.currentTarget.value);
  return div(
    null,
    checked && (checked.isPromisedSeed ? p(null, say("seedMatches")) : notice("bad", say("seedDiffers"))),
    label(null, say("buyerId"), input({ value: buyerId, onInput })),
    checked &&
      buyerId && [
        p(null, say("ownLot"), " ", code(null, checked.lot)),
        p(null, say("shareAhead", ((100 * parseInt(checked.lot.slice(0, 8), 16)) / 2 ** 32).toFixed(1))),
      ],
  );
}

/**
 * @param {Sale} sale
 * @param {string} seed
 * @param {string} buyerId
 */
async function check({ seedHash, beaconSignature }, seed, buyerId) {
  const key = beaconSignature ? await hmac(bytesOf(seed), bytesOf(beaconSignature)) : bytesOf(seed);
  return {
    isPromisedSeed: hexOf(new Uint8Array(await crypto.subtle.digest("SHA-256", bytesOf(seed)))) === seedHash,
    lot: hexOf(await hmac(key, new TextEncoder().encode(buyerId))),
  };
}

/**
 * @param {Bytes} key
 * @param {Bytes} message
 */
async function hmac(key, message) {
  const imported = await crypto.subtle.importKey("raw", key, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign("HMAC", imported, message));
}

/** @param {string} hex */
function bytesOf(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** @param {Bytes} bytes */
function hexOf(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
