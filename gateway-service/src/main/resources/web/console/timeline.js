import { useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { tags } from "../common/tags.js";
import { whenLoaded } from "../common/views.js";
import { admin } from "./operator.js";
import { loadingWords, stateBadge, when } from "./parts.js";
import { ACTIONS, inWords, say } from "./words.js";

/**
 * @typedef {object} Step
 * @property {string} at
 * @property {string} type
 * @property {string} [id]
 * @property {string} [name]
 * @property {string} [status]
 * @property {string} [provider]
 * @property {number} [amount]
 * @property {string} [currency]
 * @property {string} [operator]
 * @property {string} [error]
 */

const { article, div, h2, li, ol, small, strong } = tags;
const REFRESH = { millis: 3000, maxMillis: 30_000 };

/** @param {{id: string}} props */
export function Timeline({ id }) {
  /** @type {import("../common/hooks.js").Loaded<{items: Step[]}>} */
  const timeline = useLoaded(
    () => admin(`/orders/${encodeURIComponent(id)}/timeline`),
    id,
    () => REFRESH,
  );
  if (timeline.problem?.code === "ORDER_NOT_FOUND") return null;
  return article(
    null,
    h2(null, say("Timeline")),
    whenLoaded(timeline, ({ items }) => ol({ class: "timeline" }, items.map(row)), loadingWords),
  );
}

/** @param {Step} step */
function row({ at, type, id, name, status, provider, amount, currency, operator, error }) {
  const details = [
    provider,
    name && name !== provider && (ACTIONS[name] ?? name),
    currency && money(amount ?? 0, currency),
    operator,
    id,
  ];
  return li(
    null,
    small({ class: "muted" }, when(at)),
    div(
      null,
      strong(null, inWords(type)),
      " ",
      status && stateBadge(type === "PAYMENT_ATTEMPT" && status === "OPEN" ? "PENDING_PAYMENT" : status),
    ),
    small(null, details.filter(Boolean).join(" · ")),
    error && div(null, small(null, error)),
  );
}
