import { h, render } from "preact";
import { useRoute } from "../common/hooks.js";
import { tags } from "../common/tags.js";
import { empty, menuItem } from "../common/views.js";
import { AuditLog } from "./audit-log.js";
import { Blacklist } from "./blacklist.js";
import { Form } from "./form.js";
import { Live } from "./live.js";
import { Refunds } from "./money.js";
import { hasShadowToken, isInShadow, isSignedIn, may, signIn, signOut, switchLane, takeTokens } from "./operator.js";
import { FindOrders, OrdersOfSale } from "./orders.js";
import { SaleForm } from "./sale-form.js";
import { Sales } from "./sales.js";
import { Till } from "./till.js";

const { a, article, button, h1, header, li, main, nav, p, strong, ul } = tags;

/** @type {[route: string, title: string, scope: Parameters<typeof may>[0], view: import("preact").FunctionComponent][]} */
const VIEWS = [
  ["sales", "Sales", "read", Sales],
  ["orders", "Orders", "read", FindOrders],
  ["refunds", "Refunds", "read", Refunds],
  ["redeem", "Redeem", "redeem", Till],
  ["blacklist", "Blacklist", "read", Blacklist],
  ["audit", "Audit log", "read", AuditLog],
];

function Console() {
  const allowed = VIEWS.filter(([, , scope]) => may(scope));
  const [name, id, part] = useRoute();
  if (!isSignedIn()) return main({ class: "container" }, signInForm());
  const view = allowed.find(([route]) => route === name) ?? allowed.at(0);
  return [
    header(
      null,
      isInShadow() && p({ class: "shadow-lane" }, strong(null, "SHADOW LANE: rehearsal data. Nothing here is real.")),
      nav(
        { class: "container" },
        ul(
          null,
          li(null, a({ href: "#/", class: "brand" }, "Console")),
          allowed.map(([route, title]) => menuItem(`/${route}`, title, route === view?.[0])),
        ),
        ul(
          null,
          hasShadowToken() &&
            li(
              null,
              button(
                { class: "secondary outline", onClick: () => switchLane() },
                isInShadow() ? "Back to real data" : "Shadow lane",
              ),
            ),
          li(null, button({ class: "secondary outline", onClick: signOut }, "Sign out")),
        ),
      ),
    ),
    main(
      { class: "container", tabIndex: -1 },
      !view
        ? empty("This token has no operator's scope.")
        : view[0] === "sales" && id
          ? saleView(id, part)
          : h(view[3], null),
    ),
  ];
}

/**
 * @param {string} id
 * @param {string | undefined} part
 */
function saleView(id, part) {
  if (may("admin") && (id === "new" || part === "edit"))
    return h(SaleForm, { key: id, id: id === "new" ? undefined : id });
  return h(part === "orders" ? OrdersOfSale : Live, { key: id, id });
}

function signInForm() {
  const fields = [
    { name: "token", label: "Operator's token", type: "password", required: true },
    { name: "shadowToken", label: "Pressure-test token", type: "password", hint: "Only to watch rehearsals" },
  ];
  return article(
    { class: "narrow" },
    h1({ class: "brand" }, "Seckill console"),
    h(Form, { groups: { "": fields }, submit: "Sign in", save: async (tokens) => signIn(tokens) }),
  );
}

takeTokens();
addEventListener("hashchange", () => takeTokens() && location.reload());
render(h(Console, null), document.body);
