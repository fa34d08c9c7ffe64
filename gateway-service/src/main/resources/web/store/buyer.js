import { ask, Problem } from "../common/api.js";
import { Session } from "../common/session.js";
import { claimsOf, nameIn, scopesIn, takeHandedOver } from "../common/tokens.js";
import { withQuickDraw } from "./quick-draw.js";

const TOKEN = "seckill.buyer";

export const session = new Session("/login", localStorage, TOKEN);

/** The event that is sent when the server has rejected the token. */
export const SIGNED_OUT = "seckill:signed-out";

/** The shop's own addresses and look. What it has not set is empty. */
export const shop = {
  loginUrl: "",
  paymentUrl: "",
  name: "",
  logoUrl: "",
  color: "",
  oidc: false,
  scopesClaims: ["scope"],
};

export async function learnShop() {
  Object.assign(shop, await (await fetch("/storefront.json")).json());
}

export function takeToken() {
  const isHandedOver = takeHandedOver(localStorage, { token: TOKEN });
  if (isHandedOver) session.forget();
  return isHandedOver;
}

export function isSignedIn() {
  return localStorage.getItem(TOKEN) !== null;
}

export function buyerName() {
  return nameIn(localStorage.getItem(TOKEN));
}

/** The subject of the buyer's token. It is their id, unless the shop takes that from another claim. */
export function subject() {
  return claimsOf(localStorage.getItem(TOKEN)).sub ?? "";
}

/**
 * A storage key that belongs to the present buyer, so that the next one in this browser inherits nothing.
 * @param {string} name
 */
export function ownKey(name) {
  const token = localStorage.getItem(TOKEN);
  return `seckill.${name}.${claimsOf(token).sub ?? token?.slice(-12)}`;
}

/**
 * Returns the sale with the time at which this buyer can first tap, which early access or a quick draw brings forward.
 * @param {import("../common/api.js").Sale} sale
 * @returns {import("../common/api.js").Sale}
 */
export function withOwnStart(sale) {
  const scopes = sale.earlyAccess.length > 0 ? scopesIn(localStorage.getItem(TOKEN), shop.scopesClaims) : [];
  const starts = sale.earlyAccess
    .filter(({ scope }) => scopes.includes(scope))
    .map(({ startsAt }) => Date.parse(startsAt));
  if (starts.length === 0) return withQuickDraw(sale);
  return { ...sale, startsAt: new Date(Math.min(...starts)).toISOString(), isEarly: true };
}

export function paysInDemo() {
  return shop.paymentUrl.startsWith("/demo/");
}

export function signOut() {
  session.end();
}

export function loginLink() {
  return shop.oidc ? session.link() : shop.loginUrl.replace("{returnTo}", returnTo());
}

/** @param {string} orderId */
export function paymentLink(orderId) {
  return shop.paymentUrl.replace("{orderId}", orderId).replace("{returnTo}", returnTo());
}

/**
 * @param {string} route
 * @param {import("../common/api.js").Call} [call]
 */
export async function askAsBuyer(route, call = {}) {
  try {
    return await session.authorized(() =>
      ask(route, {
        ...call,
        headers: { ...call.headers, Authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
      }),
    );
  } catch (failure) {
    if (Problem.from(failure).code === "UNAUTHENTICATED") {
      localStorage.removeItem(TOKEN);
      session.forget();
      dispatchEvent(new Event(SIGNED_OUT));
    }
    throw failure;
  }
}

function returnTo() {
  return encodeURIComponent(location.origin + location.pathname + (location.hash || "#/"));
}
