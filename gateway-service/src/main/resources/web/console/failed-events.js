import { h } from "preact";
import { tags } from "../common/tags.js";
import { Act } from "./actions.js";
import { Confirm } from "./form.js";
import { admin, may, post } from "./operator.js";
import { count, heading, Paged, when } from "./parts.js";
import { say } from "./words.js";

/**
 * @typedef {object} FailedEvent
 * @property {string} id
 * @property {string} eventId
 * @property {string} type
 * @property {string} saleId
 * @property {string | null} orderId
 * @property {number} attempts
 * @property {string | null} lastError
 * @property {string} failedAt
 * @property {string} retryAt
 */

const { a, div, p, section, small } = tags;
const REFRESH = { millis: 2000, maxMillis: 5000 };

/** The events that the shop's URL has refused. */
export function FailedEvents() {
  const retry = async () => say("Events made due: {}.", (await post("/failed-events/retry")).retried);
  return section(
    { class: "failed-events" },
    heading(say("Failed events"), may("admin") && h(Act, { text: say("Retry now"), work: retry })),
    p(
      { class: "muted" },
      say("The shop's URL refused these, or Kafka lost them. Each is sent again by itself, at most 30 s apart."),
    ),
    h(Paged, {
      name: say("Failed events"),
      route: "/failed-events",
      none: say("No event is waiting for a retry."),
      columns: columns(),
      refresh: REFRESH,
    }),
  );
}

/** @type {() => Record<string, (event: FailedEvent) => import("../common/tags.js").Children>} */
const columns = () => ({
  [say("Event")]: (event) => [div(null, event.type), small({ class: "muted" }, event.eventId)],
  [say("Last error")]: ({ lastError }) =>
    lastError === null
      ? small({ class: "muted" }, say("Waits behind an earlier event of its order"))
      : small(null, lastError),
  [say("Sale and order")]: ({ saleId, orderId }) => [
    div(null, a({ href: `#/sales/${saleId}` }, saleId)),
    orderId && small({ class: "muted" }, orderId),
  ],
  [say("Attempts")]: (event) => count(event.attempts),
  [say("Failed")]: (event) => small(null, when(event.failedAt)),
  [say("Next try")]: (event) => small(null, when(event.retryAt)),
  ...(may("admin") && {
    [say("Actions")]: ({ id, type, saleId, orderId }) =>
      h(Confirm, {
        text: say("Give up"),
        question: orderId
          ? say("The shop's URL will never get {} of order {}. That order's later events are then sent.", type, orderId)
          : say("The shop's URL will never get {} of sale {}.", type, saleId),
        save: () => admin(`/failed-events/${id}`, { method: "DELETE" }).then(() => say("The event is given up.")),
      }),
  }),
});
