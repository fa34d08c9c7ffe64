import { isChinese, translate } from "../common/language.js";
import { CHINESE, CHINESE_CODES, CHINESE_REFUSALS } from "./chinese.js";

/**
 * Gives an English text in the reader's language. The type checker refuses a text that has no translation.
 * @param {keyof typeof CHINESE} english
 * @param {(string | number)[]} values
 */
export function say(english, ...values) {
  return translate([english, CHINESE[english]], ...values);
}

/**
 * For a name from the API, of which a newer server may know more than this page.
 * @param {string} code such as PENDING_PAYMENT or orderService
 */
export function inWords(code) {
  const words = code
    .replace(/([a-z])([A-Z0-9])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();
  const [, name, number] = /** @type {RegExpExecArray} */ (/^(.*?)( \d+)?$/.exec(words));
  return isChinese && name in CHINESE_CODES
    ? CHINESE_CODES[name] + (number ?? "")
    : words[0].toUpperCase() + words.slice(1);
}

/**
 * The choices of a filter.
 * @param {string[]} codes
 */
export function choicesOf(codes) {
  return { "": say("Any"), ...Object.fromEntries(codes.map((code) => [code, inWords(code)])) };
}

/**
 * The server words its refusals in English, so a Chinese reader gets the kind of refusal in front of that text.
 * @param {import("../common/api.js").Problem} problem
 */
export function explain({ code, message }) {
  if (code === "NO_REPLY")
    return say("The server did not answer, so the outcome is unknown. Check the connection, and try again.");
  if (code === "STALE_VERSION") return say("The sale has changed just now. Save again.");
  return isChinese && code in CHINESE_REFUSALS ? `${CHINESE_REFUSALS[code]}（${message}）` : message;
}

/**
 * The actions of the audit log.
 * @type {Record<string, string>}
 */
export const ACTIONS = {
  "sale.create": say("Created a sale"),
  "sale.edit": say("Edited a sale"),
  "sale.publish": say("Published a sale"),
  "sale.unpublish": say("Unpublished a sale"),
  "sale.pause": say("Paused a sale"),
  "sale.resume": say("Resumed a sale"),
  "sale.end": say("Ended a sale"),
  "sale.delete": say("Deleted a draft"),
  "sale.adjust-stock": say("Adjusted stock"),
  "sale.adjust-stock-refused": say("Was refused a stock adjustment"),
  "sale.reconcile": say("Reconciled a sale"),
  "sale.resend-events": say("Resent a sale's events"),
  "campaign.create": say("Created a campaign"),
  "campaign.edit": say("Edited a campaign"),
  "campaign.import": say("Imported sales"),
  "campaign.publish": say("Published a campaign's sales"),
  "campaign.pause": say("Paused a campaign's sales"),
  "campaign.resume": say("Resumed a campaign's sales"),
  "campaign.end": say("Ended a campaign's sales"),
  "rehearsal.open": say("Opened a rehearsal"),
  "rehearsal.purge": say("Purged a rehearsal"),
  "order.cancel": say("Cancelled an order"),
  "order.edit": say("Edited an order"),
  "refund.retry": say("Retried a refund"),
  "statement.compare": say("Compared a statement"),
  "order.refund": say("Refunded an order"),
  "payment.refund": say("Gave back a payment"),
  "voucher.redeem": say("Redeemed a voucher"),
  "voucher.unredeem": say("Undid a redemption"),
  "buyer.erase": say("Erased a buyer"),
  "blacklist.add": say("Added a ban"),
  "blacklist.lift": say("Lifted a ban"),
  "blacklist.import": say("Imported bans"),
  "failed-events.retry": say("Retried failed events"),
  "failed-event.discard": say("Gave up an event"),
  "dead-letters.replay": say("Replayed dead letters"),
};
