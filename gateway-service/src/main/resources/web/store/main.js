import { h, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLoaded, useRoute } from "../common/hooks.js";
import { locale } from "../common/language.js";
import { tags } from "../common/tags.js";
import { accountItems, languageItem, menuItem, notice, whenLoaded } from "../common/views.js";
import { applyBrand, homeLink } from "./brand.js";
import { buyerName, isSignedIn, learnShop, loginLink, session, shop, SIGNED_OUT, signOut, takeToken } from "./buyer.js";
import { CampaignPage } from "./campaign.js";
import { setClock } from "./clock.js";
import { MyOrders } from "./orders.js";
import { SalePage } from "./sale.js";
import { Shelf } from "./shelf.js";
import { loadingWords, say } from "./words.js";

const { a, header, li, main, nav, ul } = tags;

/** @param {{signInProblem: import("../common/api.js").Problem | null}} props */
function Storefront({ signInProblem }) {
  const [view = "sales", id, wave] = useRoute();
  const ready = useLoaded(() => Promise.all([setClock(), learnShop().then(() => applyBrand(shop))]), "start");
  const [wasSignedOut, setSignedOut] = useState(false);
  useEffect(() => addEventListener(SIGNED_OUT, () => setSignedOut(true)), []);
  return [
    header(
      null,
      nav(
        { class: "container" },
        ul(
          null,
          li(null, shop.name && homeLink(shop)),
          menuItem("/orders", say("orders"), view === "orders"),
          menuItem("/vouchers", say("vouchers"), view === "vouchers"),
        ),
        ul(
          null,
          languageItem(),
          isSignedIn()
            ? accountItems(buyerName(), say("signOut"), signOut)
            : loginLink() && li(null, a({ href: loginLink() }, say("signIn"))),
        ),
      ),
    ),
    main(
      { class: "container", tabIndex: -1 },
      signInProblem && notice("bad", say(signInProblem.isWorthRetrying ? "loginDown" : "signInFailed")),
      wasSignedOut &&
        notice(
          "warn",
          say("signedOut"),
          " ",
          loginLink() ? a({ href: loginLink() }, say("signIn")) : say("signInAtShop"),
        ),
      whenLoaded(
        ready,
        () =>
          view === "orders" || view === "vouchers"
            ? h(MyOrders, { key: view, onlyVouchers: view === "vouchers" })
            : id
              ? view === "campaigns"
                ? h(CampaignPage, { id, wave })
                : h(SalePage, { id })
              : h(Shelf, null),
        loadingWords,
      ),
    ),
  ];
}

takeToken();
addEventListener("hashchange", () => takeToken() && location.reload());
// A page's steady clock may stand still while the device sleeps. If this fails, the old reading stays.
addEventListener("visibilitychange", () => document.hidden || setClock().catch(() => null));
document.documentElement.lang = locale;
render(h(Storefront, { signInProblem: await session.arrive() }), document.body);
