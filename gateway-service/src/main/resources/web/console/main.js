import { h, render } from "preact";
import { useLoaded, useRoute } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { tags } from "../common/tags.js";
import { accountItems, empty, languageItem, loading, menuItem, notice } from "../common/views.js";
import { LastResult } from "./actions.js";
import { AuditLog } from "./audit-log.js";
import { Blacklist } from "./blacklist.js";
import { CampaignView } from "./campaign.js";
import { Campaigns } from "./campaigns.js";
import { FailedEvents } from "./failed-events.js";
import { Form } from "./form.js";
import { Live } from "./live.js";
import { Refunds } from "./money.js";
import {
  checkToken,
  hasShadowToken,
  isInShadow,
  isSignedIn,
  learnSettings,
  may,
  operatorName,
  session,
  settings,
  signIn,
  signOut,
  switchLane,
  takeTokens,
  wasRejected,
} from "./operator.js";
import { FindOrders, OrderPage, OrdersOfSale } from "./orders.js";
import { SaleForm } from "./sale-form.js";
import { Sales } from "./sales.js";
import { Statements } from "./statements.js";
import { Till } from "./till.js";
import { say } from "./words.js";

const { a, article, button, h1, header, li, main, nav, p, strong, ul } = tags;

/** @type {[route: string, title: string, scope: Parameters<typeof may>[0], view: import("preact").FunctionComponent][]} */
const VIEWS = [
  ["sales", say("Sales"), "read", Sales],
  ["campaigns", say("Campaigns"), "read", Campaigns],
  ["orders", say("Orders"), "read", FindOrders],
  ["refunds", say("Refunds"), "read", Refunds],
  ["statements", say("Statements"), "admin", Statements],
  ["redeem", say("Redeem"), "redeem", Till],
  ["blacklist", say("Blacklist"), "read", Blacklist],
  ["events", say("Failed events"), "read", FailedEvents],
  ["audit", say("Audit log"), "read", AuditLog],
];

function Console() {
  const allowed = VIEWS.filter(([, , scope]) => may(scope));
  const [name, id, part] = useRoute();
  const isChecked = useLoaded(checkToken, "token").value;
  if (!isChecked) return main({ class: "container" }, loading(say("Loading…")));
  const view = allowed.find(([route]) => route === name) ?? allowed.at(0);
  return [
    header(
      null,
      isInShadow() &&
        p({ class: "shadow-lane" }, strong(null, say("SHADOW LANE: rehearsal data. Nothing here is real."))),
      nav(
        { class: "container" },
        ul(
          null,
          li(null, a({ href: "#/", class: "brand" }, say("Console"))),
          allowed.map(([route, title]) => menuItem(`/${route}`, title, route === view?.[0])),
        ),
        ul(
          null,
          hasShadowToken() &&
            li(
              null,
              button(
                { class: "secondary outline", onClick: () => switchLane() },
                isInShadow() ? say("Back to real data") : say("Shadow lane"),
              ),
            ),
          languageItem(),
          accountItems(operatorName(), say("Sign out"), signOut),
        ),
      ),
    ),
    main(
      { class: "container", tabIndex: -1 },
      h(LastResult, null),
      view
        ? (id && detailView(view[0], id, part)) || h(view[3], null)
        : empty(say("This token has no operator's scope.")),
    ),
  ];
}

/**
 * The page of one item of a list, if that list has such pages.
 * @param {string} list
 * @param {string} id
 * @param {string | undefined} part
 */
function detailView(list, id, part) {
  if (list === "campaigns") return h(CampaignView, { key: id, id });
  if (list === "orders") return h(OrderPage, { key: id, id });
  if (list !== "sales") return null;
  if (may("admin") && (id === "new" || part === "edit"))
    return h(SaleForm, { key: id, id: id === "new" ? undefined : id });
  return h(part === "orders" ? OrdersOfSale : Live, { key: id, id });
}

/** @param {import("../common/api.js").Problem | null} problem of a sign-in at the login */
function signInForm(problem) {
  const fields = [
    { name: "token", label: say("Operator's token"), type: "password", required: true },
    { name: "shadowToken", label: say("Pressure-test token"), type: "password", hint: say("Only to watch rehearsals") },
  ];
  return article(
    { class: "narrow" },
    nav(null, h1({ class: "brand" }, say("Seckill console")), ul(null, languageItem())),
    wasRejected() && notice("bad", say("That token has expired or is not valid. Sign in with another.")),
    problem && notice("bad", say("Signing in failed."), " ", problem.message),
    settings.oidc && p(null, a({ href: session.link(), role: "button" }, say("Sign in with your account"))),
    h(Form, { groups: { "": fields }, submit: say("Sign in"), save: async (tokens) => signIn(tokens) }),
  );
}

takeTokens();
addEventListener("hashchange", () => takeTokens() && location.reload());
document.documentElement.lang = locale;
const [signInProblem] = await Promise.all([session.arrive(), learnSettings()]);
render(isSignedIn() ? h(Console, null) : main({ class: "container" }, signInForm(signInProblem)), document.body);
