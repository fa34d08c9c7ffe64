import { ask, Problem } from "../common/api.js";
import { claimsOf, nameIn, takeHandedOver } from "../common/tokens.js";

const TOKEN = "seckill.buyer";

/** The event that is sent when the server has rejected the token. */
export const SIGNED_OUT = "seckill:signed-out";

/** The shop's own addresses. One that it has not set is empty. */
const shop = { loginUrl: "", paymentUrl: "" };

export async function learnShop() {
  Object.assign(shop, await (await fetch("/storefront.json")).json());
}

export function takeToken() {
  return takeHandedOver(localStorage, { token: TOKEN });
}

export function isSignedIn() {
  return localStorage.getItem(TOKEN) !== null;
}

export function buyerName() {
  return nameIn(localStorage.getItem(TOKEN));
}

/**
 * A storage key that belongs to the present buyer, so that the next one in this browser inherits nothing.
 * @param {string} name
 */
export function ownKey(name) {
  const token = localStorage.getItem(TOKEN);
  return `seckill.${name}.${claimsOf(token).sub ?? token?.slice(-12)}`;
}

export function paysInDemo() {
  return shop.paymentUrl.startsWith("/demo/");
}

export function signOut() {
  localStorage.removeItem(TOKEN);
  sessionStorage.clear();
  location.reload();
}

export function loginLink() {
  return shop.loginUrl.replace("{returnTo}", returnTo());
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
    return await ask(route, {
      ...call,
      headers: { ...call.headers, Authorization: `Bearer ${localStorage.getItem(TOKEN)}` },
    });
  } catch (failure) {
    if (Problem.from(failure).code === "UNAUTHENTICATED") {
      localStorage.removeItem(TOKEN);
      dispatchEvent(new Event(SIGNED_OUT));
    }
    throw failure;
  }
}

function returnTo() {
  return encodeURIComponent(location.origin + location.pathname + (location.hash || "#/"));
}
