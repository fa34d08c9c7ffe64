import { h, render } from "preact";
import { ask, newKey, Problem } from "../common/api.js";
import { useAction, useLoaded } from "../common/hooks.js";
import { money } from "../common/money.js";
import { submitted, tags } from "../common/tags.js";
import { notice, whenLoaded } from "../common/views.js";
import { askAsBuyer } from "../store/buyer.js";
import { loadingWords } from "../store/words.js";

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

function SignIn() {
  const { problem, busy, run } = useAction();
  const signIn = submitted(({ buyerId }) =>
    run(async () => location.assign(`${returnTo}&token=${(await sign("token", JSON.stringify({ buyerId }))).token}`)),
  );
  return form(
    { onSubmit: signIn },
    h1(null, "Demo sign-in"),
    p({ class: "muted" }, "This stands in for the shop's own login. Any name will do."),
    label(null, "Your name", input({ name: "buyerId", required: true, maxLength: 128, autoFocus: true })),
    problem && notice("bad", problem.message),
    button({ type: "submit", "aria-busy": busy }, "Sign in"),
  );
}

function Pay() {
  const { problem, busy, run } = useAction();
  /** @type {import("../common/hooks.js").Loaded<import("../common/api.js").Order>} */
  const loaded = useLoaded(() => askAsBuyer(`/orders/${encodeURIComponent(query.get("orderId") ?? "")}`), "order");

  /** @param {import("../common/api.js").Order} order */
  async function pay({ orderId, amount, currency }) {
    const json = {
      type: "payment.succeeded",
      orderId,
      paymentId: `demo-${newKey()}`,
      amount,
      currency,
      method: "demo",
    };
    const { outcome } = await ask("/payments/webhook", {
      method: "POST",
      json,
      headers: await sign("signature", JSON.stringify(json)),
    });
    if (outcome !== "PAID")
      throw new Problem(409, { detail: `The order was not awaiting this payment. The outcome is ${outcome}.` });
    location.assign(returnTo);
  }

  return [
    h1(null, "Demo payment"),
    p({ class: "muted" }, "This stands in for the payment provider. It calls the real webhook, and no money moves."),
    problem && notice("bad", problem.message),
    whenLoaded(
      loaded,
      (order) =>
        form(
          { onSubmit: submitted(() => run(() => pay(order))) },
          button({ type: "submit", "aria-busy": busy }, `Pay ${money(order.amount, order.currency)}`),
        ),
      loadingWords,
    ),
    a({ href: returnTo }, "Back without paying"),
  ];
}

render(
  main(
    { class: "container" },
    article({ class: "narrow" }, location.pathname.endsWith("/pay") ? h(Pay, null) : h(SignIn, null)),
  ),
  document.body,
);
