/**
 * @typedef {object} Sale
 * @property {string} id
 * @property {"SCHEDULED" | "OPEN" | "PAUSED" | "SOLD_OUT" | "ENDED"} state
 * @property {string} title
 * @property {string | null} subtitle
 * @property {string | null} rules
 * @property {string | null} imageUrl
 * @property {"GOODS" | "VOUCHER"} kind
 * @property {"FIRST_COME" | "DRAW"} mode
 * @property {number} price
 * @property {number | null} listPrice
 * @property {number | null} faceValue
 * @property {string} currency
 * @property {number | null} stock
 * @property {number | null} remaining
 * @property {string | null} entriesOpenAt
 * @property {string} startsAt
 * @property {string | null} endsAt
 * @property {string | null} validUntil
 * @property {number} maxQuantity
 * @property {boolean} onePerBuyer
 * @property {boolean} allowRebuy
 * @property {boolean} buyerRefunds
 * @property {boolean} waitlist
 * @property {number} shippingFee
 * @property {string | null} seedHash
 * @property {string | null} seed
 * @property {number | null} beaconRound
 * @property {string | null} beaconSignature
 * @property {"UNREACHABLE" | "BAD_SIGNATURE" | null} beaconProblem
 * @property {string} productId
 * @property {string | null} campaignId
 * @property {string | null} variant
 * @property {{scope: string, startsAt: string}[]} earlyAccess
 * @property {number | null} maxRebuys
 * @property {"NONE" | "PROOF_OF_WORK" | "CAPTCHA"} [challenge] is missing on a gateway of an earlier release
 * @property {boolean} [isEarly] is set by the storefront, when it has put the buyer's own start in `startsAt`
 * @property {number} [quickDrawSeconds] is set by the storefront, when it has put a quick draw's opening in `startsAt`
 */

/** @typedef {{productId: string, title: string, variants: Sale[]}} Product */
/** @typedef {{startsAt: string, products: Product[]}} Wave */

/**
 * @typedef {object} Campaign
 * @property {string} id
 * @property {string} title
 * @property {string} timeZone
 * @property {Sale["state"]} state
 * @property {string} startsAt
 * @property {number | null} maxUnitsPerBuyer
 * @property {number | null} maxUnitsPerProduct
 * @property {Wave[]} waves
 */

/** @typedef {{sheet?: string, line: number, column?: string, detail: string}} Remark */

/**
 * @typedef {object} Order
 * @property {string} orderId
 * @property {string} saleId
 * @property {string} buyerId
 * @property {number} quantity
 * @property {number} amount
 * @property {string} currency
 * @property {string} status
 * @property {string | null} redemptionCode
 * @property {string | null} expiresAt
 * @property {string | null} restockedAt
 * @property {string} claimedAt
 * @property {string | null} cancelledAt
 * @property {string | null} expiredAt
 * @property {string | null} refundId
 * @property {string} productId
 * @property {string | null} title
 * @property {string | null} variant
 * @property {"GOODS" | "VOUCHER"} kind
 * @property {string | null} validUntil
 * @property {boolean} buyerRefunds
 * @property {{refundId: string, amount: number, currency: string, status: string}[]} returnedPayments
 * @property {string | null} paymentMethod
 * @property {number} subtotal
 * @property {number} shippingFee
 * @property {{label: string, amount: number}[]} adjustments
 * @property {boolean} needsDelivery
 * @property {Delivery | null} delivery
 * @property {number} refundedAmount
 * @property {"OPEN" | "WON" | "LOST" | null} dispute
 */

/**
 * @typedef {object} Delivery
 * @property {string} name
 * @property {string | null} phone
 * @property {string | null} country
 * @property {string | null} region
 * @property {string | null} city
 * @property {string | null} postalCode
 * @property {string[]} lines
 */

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Page
 */

/** @typedef {{method?: string, json?: unknown, body?: Blob, headers?: Record<string, string>}} Call */

const REPLY_TIMEOUT_MILLIS = 15_000;

/** A refusal. With the code NO_REPLY or UNAVAILABLE, the request may still have taken effect. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, field?: string, limit?: string, unitsAllowed?: number, lines?: Remark[]}} body
   */
  constructor(status, body, retryAfterSeconds = 1) {
    super(body.detail ?? "The server did not answer. Check the connection.");
    this.status = status;
    this.code = body.code ?? "NO_REPLY";
    this.field = body.field;
    this.limit = body.limit;
    this.unitsAllowed = body.unitsAllowed;
    this.lines = body.lines ?? [];
    this.retryAfterSeconds = retryAfterSeconds;
  }

  get isInDoubt() {
    return this.status === 0 || this.status >= 500;
  }

  get isWorthRetrying() {
    return this.isInDoubt || this.status === 429;
  }

  /**
   * A refusal by the page itself, whose text is already in the reader's language.
   * @param {string} field
   * @param {string} detail
   */
  static inField(field, detail) {
    return new Problem(400, { code: "REFUSED_BY_PAGE", field, detail });
  }

  /** @param {unknown} failure */
  static from(failure) {
    return failure instanceof Problem
      ? failure
      : new Problem(0, failure instanceof TypeError ? {} : { detail: String(failure) });
  }
}

/**
 * @param {string} route under /api/v1
 * @param {Call} [call]
 */
export function send(route, call) {
  return request(`/api/v1${route}`, call);
}

/**
 * @param {string} path
 * @param {Call} call
 */
export async function request(path, { method = "GET", json, body, headers = {} } = {}) {
  const mayBeSlow = body !== undefined || /\.csv|\/admin\/(campaigns\/\w+|buyers)\/./.test(path);
  const reply = await fetch(path, {
    method,
    headers,
    body: json === undefined ? body : JSON.stringify(json),
    signal: mayBeSlow ? undefined : AbortSignal.timeout(REPLY_TIMEOUT_MILLIS),
  }).catch(() => Promise.reject(new Problem(0, {})));
  if (!reply.ok) {
    throw new Problem(
      reply.status,
      await reply.json().catch(() => ({})),
      Number(reply.headers.get("Retry-After")) || 1,
    );
  }
  return reply;
}

/**
 * @param {string} route
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function ask(route, call) {
  const reply = await send(route, call);
  return reply.status === 204 ? null : reply.json();
}

export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** @param {number} millis */
export function pause(millis) {
  return new Promise((resume) => setTimeout(resume, millis));
}
