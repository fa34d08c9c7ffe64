import { h, render } from "preact";
import { ask, newKey, Problem } from "../common/api.js";
import { useAction, useLoaded } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { money } from "../common/money.js";
import { submitted, tags } from "../common/tags.js";
import { notice, whenLoaded } from "../common/views.js";
import { askAsBuyer } from "../store/buyer.js";
import { owedRefunds } from "../store/order.js";
import { explain, loadingWords } from "../store/words.js";
import { say } from "./words.js";

const { a, article, button, form, h1, input, label, main, p } = tags;
const query = new URLSearchParams(location.search);

/** Only ever a page of the storefront, so that no link can send a token elsewhere. */
const returnTo = `/#${(query.get("returnTo") ?? "").split("#")[1] ?? "/"}`;

/**
 * Has the local stack sign something, as the shop's login or payment back end would.
 * @param {string} route
 * @param {string} body
 */
async function sign(route, body) {
  const reply = await fetch(`/demo/${route}`, { method: "POST", body });
  if (!reply.ok) throw new Problem(reply.status, await reply.json());
  return reply.json();
}

/** @param {object} json a notice for the webhook */
async function report(json) {
  await ask("/payments/webhook", { method: "POST", json, headers: await sign("signature", JSON.stringify(json)) });
}

function SignIn() {
  const { problem, busy, run } = useAction();
  const signIn = submitted(({ buyerId }) =>
    run(async () => location.assign(`${returnTo}&token=${(await sign("token", JSON.stringify({ buyerId }))).token}`)),
  );
  return form(
    { onSubmit: signIn },
    h1(null, say("signInTitle")),
    p({ class: "muted" }, say("signInNote")),
    label(null, say("name"), input({ name: "buyerId", required: true, maxLength: 128, autoFocus: true })),
    problem && notice("bad", explain(problem)),
    button({ type: "submit", "aria-busy": busy }, say("signIn")),
  );
}

function Pay() {
  const { problem, busy, run } = useAction();
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Order>} */
  const loaded = useLoaded(() => askAsBuyer(`/orders/${encodeURIComponent(query.get("orderId") ?? "")}`), "order");

  /**
   * The storefront explains every outcome, that of a late payment too.
   * @param {import("../common/api.js").Order} order
   */
  async function settle(order) {
    const { orderId, amount, currency } = order;
    const notices = owedRefunds(order).map((refundId) => ({ type: "refund.succeeded", orderId, refundId }));
    const payment = {
      type: "payment.succeeded",
      orderId,
      paymentId: `demo-${newKey()}`,
      amount,
      currency,
      method: "demo",
    };
    await Promise.all((notices.length > 0 ? notices : [payment]).map(report));
    location.assign(returnTo);
  }

  return [
    h1(null, say("payTitle")),
    p({ class: "muted" }, say("payNote")),
    problem && notice("bad", explain(problem)),
    whenLoaded(
      loaded,
      (order) =>
        form(
          { onSubmit: submitted(() => run(() => settle(order))) },
          button(
            { type: "submit", "aria-busy": busy },
            owedRefunds(order).length > 0 ? say("refund") : say("pay", money(order.amount, order.currency)),
          ),
        ),
      loadingWords,
    ),
    a({ href: returnTo }, say("back")),
  ];
}

document.documentElement.lang = locale;
render(
  main(
    { class: "container" },
    article({ class: "narrow" }, location.pathname.endsWith("/pay") ? h(Pay, null) : h(SignIn, null)),
  ),
  document.body,
);
