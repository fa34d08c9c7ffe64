import { ask, Problem } from "../common/api.js";
import { takeHandedOver } from "../common/tokens.js";

const TOKEN = "seckill.buyer";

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
    if (Problem.from(failure).code === "UNAUTHENTICATED") localStorage.removeItem(TOKEN);
    throw failure;
  }
}

function returnTo() {
  return encodeURIComponent(location.origin + location.pathname + (location.hash || "#/"));
}
