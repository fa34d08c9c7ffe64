import { Problem, request } from "./api.js";
import { claimsOf } from "./tokens.js";

/**
 * What is kept beside a token that came from OpenID Connect. Its times are on the device's clock, which may be wrong but runs during sleep.
 * @typedef {{renewsAt: number, expiresAt: number, lifeMillis: number, isRenewable: boolean, signOutUrl: string | null}} Renewal
 */

const STARTED = "seckill.signingIn";
const CHECK_MILLIS = 500;
const RETRY_MILLIS = 5000;

/** A token that has less than this left might expire on its way. */
const MARGIN_MILLIS = 1000;

/** A sign-in through OpenID Connect, whose token is renewed for as long as the page is open. */
export class Session {
  /** @type {Promise<void> | null} */
  #renewing = null;

  /** Each page avoids an opening by a different margin, so that the renewals which waited do not come together. */
  #spread = 1 + Math.random();

  /** @type {() => number} */
  #untilOpening = () => Infinity;

  /**
   * @param {string} path under which the gateway takes the steps
   * @param {Storage} storage
   * @param {string} tokenKey
   */
  constructor(path, storage, tokenKey) {
    this.path = path;
    this.storage = storage;
    this.tokenKey = tokenKey;
    this.renewalKey = `${tokenKey}.renewal`;
    setInterval(() => this.#isDue() && this.#renew().catch(() => null), CHECK_MILLIS);
  }

  /** A link that leads to the login, and then back to the present view. */
  link() {
    return `?sign-in${location.hash}`;
  }

  /**
   * Goes on with a sign-in, if the page's address is a step of one.
   * @returns {Promise<Problem | null>} why it failed
   */
  async arrive() {
    const query = new URLSearchParams(location.search);
    const started = JSON.parse(sessionStorage.getItem(STARTED) ?? "null");
    if (!query.has("sign-in") && !query.has("state")) return null;
    sessionStorage.removeItem(STARTED);
    history.replaceState(null, "", location.pathname + (query.has("state") ? (started?.hash ?? "") : location.hash));
    try {
      if (query.has("sign-in")) await this.#leaveForLogin();
      // A reply to a sign-in that this tab did not start could be someone else's account.
      if (query.get("state") !== started?.state || !query.has("code"))
        throw new Problem(401, { code: "UNAUTHENTICATED", detail: query.get("error") ?? "state" });
      this.#keep(await this.#post("finish", { code: query.get("code"), verifier: started.verifier }));
      return null;
    } catch (failure) {
      return Problem.from(failure);
    }
  }

  /**
   * Makes a call that reads the token from the storage. A token that a sleeping device let expire is renewed first, and one
   * that the gateway rejects is renewed once.
   * @template T
   * @param {() => Promise<T>} call
   */
  async authorized(call) {
    const renewal = this.#renewal();
    if (!renewal?.isRenewable) return call();
    if (Date.now() > renewal.expiresAt - MARGIN_MILLIS) return this.#renew().then(call);
    return call().catch((failure) =>
      Problem.from(failure).code === "UNAUTHENTICATED" ? this.#renew().then(call) : Promise.reject(failure),
    );
  }

  /** @param {() => number} untilOpening the milliseconds until a sale opens, around which no token is renewed */
  avoid(untilOpening) {
    this.#untilOpening = untilOpening;
  }

  /** Stops renewing, because the token is gone or has been replaced by one from elsewhere. */
  forget() {
    this.storage.removeItem(this.renewalKey);
  }

  /** Signs out here, and at the login too, or the next person at this browser could get in with one click. */
  async end() {
    const renewal = this.#renewal();
    this.forget();
    this.storage.removeItem(this.tokenKey);
    sessionStorage.clear();
    if (renewal) await this.#post("end").catch(() => null);
    if (renewal?.signOutUrl) location.assign(renewal.signOutUrl);
    else location.reload();
  }

  /** The promise never settles, so that nothing is drawn while the browser leaves. */
  async #leaveForLogin() {
    const { url, state, verifier } = await this.#post("start");
    sessionStorage.setItem(STARTED, JSON.stringify({ state, verifier, hash: location.hash }));
    location.replace(url);
    return new Promise(() => {});
  }

  /** A token is due by 70% of its life, and an opening delays it by at most another 20%. */
  #isDue() {
    const renewal = this.#renewal();
    if (!renewal?.isRenewable || Date.now() < renewal.renewsAt) return false;
    return Math.abs(this.#untilOpening()) > Math.min(10_000, renewal.lifeMillis / 20) * this.#spread;
  }

  /** Tabs take turns, because a login may end the sign-in when it sees one refresh token twice. */
  #renew() {
    const seen = this.storage.getItem(this.tokenKey);
    const renew = async () => (this.storage.getItem(this.tokenKey) === seen ? this.#replace(seen) : undefined);
    this.#renewing ??= Promise.resolve(navigator.locks?.request(this.renewalKey, renew) ?? renew()).finally(
      () => (this.#renewing = null),
    );
    return this.#renewing;
  }

  /** @param {string | null} token */
  async #replace(token) {
    try {
      const granted = await this.#post("renew");
      if (!this.#renewal()) return;
      this.#keep(granted);
      if (claimsOf(granted.token).sub !== claimsOf(token).sub) location.reload();
    } catch (failure) {
      const renewal = this.#renewal();
      const isRenewable = Problem.from(failure).isWorthRetrying;
      const renewsAt = Date.now() + RETRY_MILLIS * (1 + Math.random());
      if (renewal) this.storage.setItem(this.renewalKey, JSON.stringify({ ...renewal, isRenewable, renewsAt }));
      throw failure;
    }
  }

  /** @param {{token: string, expiresInMillis: number, isRenewable: boolean, signOutUrl: string | null}} granted */
  #keep({ token, expiresInMillis: lifeMillis, isRenewable, signOutUrl }) {
    const renewsAt = Date.now() + lifeMillis * (0.4 + 0.3 * Math.random());
    const expiresAt = Date.now() + lifeMillis;
    this.storage.setItem(this.tokenKey, token);
    this.storage.setItem(this.renewalKey, JSON.stringify({ renewsAt, expiresAt, lifeMillis, isRenewable, signOutUrl }));
  }

  /** @returns {Renewal | null} */
  #renewal() {
    return JSON.parse(this.storage.getItem(this.renewalKey) ?? "null");
  }

  /**
   * @param {string} step
   * @param {object} [fields]
   */
  async #post(step, fields) {
    const reply = await request(`${this.path}/${step}`, {
      method: "POST",
      json: { page: location.origin + location.pathname, ...fields },
      headers: { "Content-Type": "application/json" },
    });
    return reply.status === 204 ? null : reply.json();
  }
}
