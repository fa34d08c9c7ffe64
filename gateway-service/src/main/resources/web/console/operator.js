import { ask, Problem, request, send } from "../common/api.js";
import { saveFile } from "../common/files.js";
import { Session } from "../common/session.js";
import { nameIn, scopesIn, takeHandedOver } from "../common/tokens.js";

/** @typedef {import("../common/api.js").Call} Call */

/** In the tab's own storage, so that closing it signs out. */
const KEYS = { token: "seckill.operator", shadowToken: "seckill.tester" };
const IN_SHADOW = "seckill.inShadow";
const REJECTED = "seckill.rejected";

/** A gateway of an earlier release has no settings to give, and reads only this claim. */
export const settings = { scopesClaims: ["scope"], oidc: false };

export const session = new Session("/console/login", sessionStorage, KEYS.token);

export async function learnSettings() {
  await request("/console/settings.json").then(
    async (reply) => Object.assign(settings, await reply.json()),
    () => null,
  );
}

export function takeTokens() {
  // A link with an operator's token starts afresh, or it would inherit the previous operator's pressure-test token.
  if (/[#&]token=/.test(location.hash)) sessionStorage.clear();
  return takeHandedOver(sessionStorage, KEYS);
}

/** @param {Record<string, string>} tokens */
export function signIn(tokens) {
  sessionStorage.clear();
  Object.entries(KEYS).forEach(([name, key]) => tokens[name] && sessionStorage.setItem(key, tokens[name].trim()));
  location.reload();
}

export function signOut() {
  session.end();
}

export function isSignedIn() {
  return token() !== null;
}

export function wasRejected() {
  return sessionStorage.getItem(REJECTED) !== null;
}

export function operatorName() {
  return nameIn(token());
}

/** Makes a small request, so that a bad token is found before the menu is shown. Any other refusal is left to the views. */
export async function checkToken() {
  await admin("/blacklist?limit=1").catch(() => null);
  return isSignedIn();
}

export function hasShadowToken() {
  return sessionStorage.getItem(KEYS.shadowToken) !== null;
}

export function isInShadow() {
  return sessionStorage.getItem(IN_SHADOW) === "true";
}

/** The page starts anew, so that nothing of one lane is ever shown in the other. */
export function switchLane(route = "/") {
  sessionStorage.setItem(IN_SHADOW, String(!isInShadow()));
  history.replaceState(null, "", `#${route}`);
  location.reload();
}

/** @param {"admin" | "read" | "redeem"} scope */
export function may(scope) {
  const scopes = scopesIn(token(), isInShadow() ? ["scope"] : settings.scopesClaims);
  return scopes.includes("seckill:admin") || scopes.includes(`seckill:${scope}`);
}

/**
 * @param {string} route under /admin
 * @param {Call} [call]
 */
export function admin(route, call) {
  return session.authorized(() => ask(`/admin${route}`, signed(call))).catch(signOutIfRejected);
}

/**
 * @param {string} route
 * @param {unknown} [json]
 * @param {string} [key] the same for each try of one request
 */
export function post(route, json, key) {
  return admin(route, { method: "POST", json, headers: key ? { "Idempotency-Key": key } : {} });
}

/** @param {string} route */
export async function download(route) {
  const reply = await session.authorized(() => send(`/admin${route}`, signed())).catch(signOutIfRejected);
  saveFile(
    /filename="(.+)"/.exec(reply.headers.get("Content-Disposition") ?? "")?.[1] ?? "export.csv",
    await reply.blob(),
  );
}

/**
 * @param {unknown} failure
 * @returns {never}
 */
function signOutIfRejected(failure) {
  if (Problem.from(failure).code === "UNAUTHENTICATED") {
    sessionStorage.clear();
    sessionStorage.setItem(REJECTED, "true");
    location.reload();
  }
  throw failure;
}

function token() {
  return sessionStorage.getItem(isInShadow() ? KEYS.shadowToken : KEYS.token);
}

/** @param {Call} [call] */
function signed(call = {}) {
  return {
    ...call,
    headers: { ...call.headers, Authorization: `Bearer ${token()}`, "X-Pressure-Test": String(isInShadow()) },
  };
}
